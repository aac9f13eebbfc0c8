"""Say the facts, and some of the limits, in a table."""

from collections.abc import Sequence

from prosolve.training.lp.generator.english import capitalise, mark
from prosolve.training.lp.generator.numerals import limit_near
from prosolve.training.lp.generator.quantities import PERCENTAGES, Quantity, fact
from prosolve.training.lp.generator.scene import SIGNS, Scene

Grid = list[list[str]]


def fact_table(
    scene: Scene, quantities: Sequence[Quantity], limited: Sequence[Quantity]
) -> tuple[str, list[Quantity]]:
    """The table, and those of the `limited` quantities whose limits it holds."""
    items, quantities = scene.reordered(scene.items), scene.shuffled(quantities)
    blank, in_cells = scene.rng.choice(("-", "-", "n/a", "none")), scene.chance(0.3)
    grid = [[""] + [_heading(scene, quantity, in_cells) for quantity in quantities]]
    for item in items:
        row = [capitalise(item.slots["heading"])]
        for quantity in quantities:
            rate = quantity.rates.get(item)
            if rate is None:
                row.append(blank)
            elif quantity.kind in PERCENTAGES:
                row.append(fact(scene, quantity, item)["bare"])
            else:
                label = quantity.name and f"{quantity.name}: {item.letter}"
                row.append(_cell(scene, rate, label, quantity.unit, in_cells))
        grid.append(row)
    held = [q for q in limited if q.kind not in PERCENTAGES] if scene.chance(0.6) else []
    for upper in (True, False):
        if chosen := [quantity for quantity in held if quantity.burden == upper]:
            grid.append(_limit_row(scene, quantities, chosen, upper, in_cells))
    if scene.chance(0.25) and scene.slots["form"] != "choice":
        op = scene.rng.choice(("le", "ge"))
        column = [capitalise(scene.say(f"heading.bound.{op}"))]
        for item in items:
            bound = limit_near(scene.rng, item.amount, op)
            column.append(_cell(scene, bound, f"{item.letter} {SIGNS[op]} #", None, False))
        column += ["-"] * (len(grid) - len(column))
        grid = [[*row, cell] for row, cell in zip(grid, column, strict=True)]
    if scene.chance(0.45 if len(items) < 6 else 0.1):
        grid = transposed(grid)
    elif scene.chance(0.8):
        grid[0][0] = capitalise(scene.slots["group"])
    return scene.say("table.caption") + draw(scene, grid), held


def _heading(scene: Scene, quantity: Quantity, units_in_cells: bool) -> str:
    unit = scene.currency if quantity.unit == "dollar" else quantity.slots["units"]
    title = capitalise(scene.say("heading.quantity", quantity.slots))
    if not unit or units_in_cells or quantity.kind in PERCENTAGES:
        return title
    return f"{title} ({unit})"


def _cell(scene: Scene, value: float, label: str | None, unit: str | None, with_unit: bool) -> str:
    write = scene.numerals.money if unit == "dollar" else scene.numerals.figure
    return scene.with_unit(mark(write(value), label), value, unit if with_unit else None)


def _limit_row(
    scene: Scene, columns: list[Quantity], chosen: list[Quantity], upper: bool, with_unit: bool
) -> list[str]:
    op = "le" if upper else "ge"
    stock = all(quantity.kind in ("use", "time", "cost") for quantity in chosen)
    row = [capitalise(scene.say(f"heading.limit.{op}", stock=stock))]
    for quantity in columns:
        if quantity in chosen:
            value = limit_near(scene.rng, quantity.total, op)
            label = f"{quantity.name} {SIGNS[op]} #"
            row.append(_cell(scene, value, label, quantity.unit, with_unit))
        else:
            row.append("-")
    return row


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def draw(scene: Scene, grid: Grid) -> str:
    """The grid in one of the layouts that pasted tables arrive in."""
    layout = scene.rng.choice(("tabs", "tabs", "aligned", "markdown", "markdown", "flat", "bars"))
    if layout != "markdown" and layout != "bars" and scene.chance(0.5):
        # Only trailing blanks can go: dropping any other would shift the columns.
        grid = [_without_trailing_blanks(row) for row in grid]
    if layout == "flat":
        return " " + scene.rng.choice((" ", "; ")).join(" ".join(r).strip() for r in grid) + "\n"
    if layout == "markdown":
        lines = [f"| {' | '.join(row)} |" for row in grid]
        lines.insert(1, "|" + scene.rng.choice(("---|", " --- |", ":--|")) * len(grid[0]))
    elif layout == "aligned":
        width = max(_width(cell) for row in grid for cell in row) + 2
        lines = ["".join(c + " " * (width - _width(c)) for c in row).rstrip() for row in grid]
    else:
        separator = "\t" if layout == "tabs" else scene.rng.choice((" | ", " ", "  "))
        lines = [separator.join(row) for row in grid]
    return "\n" + "\n".join(lines) + "\n"


def _without_trailing_blanks(row: list[str]) -> list[str]:
    return _without_trailing_blanks(row[:-1]) if row[-1] == "-" else row


def _width(cell: str) -> int:
    """The length of a cell once its mark is taken out."""
    return len(cell) - (cell.index("]") - cell.index("|") + 2 if "|" in cell else 0)
