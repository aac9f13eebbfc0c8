"""Problems with two indices: transport from sources to sinks, and workers assigned to jobs."""

from random import Random

from prosolve.training.lp.generator.english import capitalise, mark, plural
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.items import codes
from prosolve.training.lp.generator.layout import Draft, lay_out
from prosolve.training.lp.generator.lexicon import words
from prosolve.training.lp.generator.numerals import in_words, limit_near
from prosolve.training.lp.generator.objective import Goal
from prosolve.training.lp.generator.scene import SIGNS, Item, Scene
from prosolve.training.lp.generator.tables import Grid, draw, transposed


def transport_problem(rng: Random) -> str:
    scene = Scene(rng, words("shippers"), words("shipping_verbs"))
    unit, _, goods = rng.choice(words("cargoes")).partition(" of ")
    scene.slots |= {"unit": unit, "units": plural(unit), "goods": goods or plural(unit)}
    scene.slots |= {"kind": "freight", "task": "transport", "score": "cost"}
    rows, columns = rng.choice(((2, 2), (2, 2), (2, 3), (2, 3), (3, 2), (3, 3), (2, 4), (3, 4)))
    towns = rng.sample(words("towns"), rows + columns)
    sources = add_index(scene, "row", "abc"[:rows], "sources", towns[:rows])
    sinks = add_index(scene, "column", "ABCD"[:columns], "sinks", towns[rows:])
    scale = rng.choice((1, 5, 10, 10, 50))
    flows = {(s, t): rng.randint(2, 9) * scale for s in sources for t in sinks}
    for (source, sink), flow in flows.items():
        source.amount += flow
        sink.amount += flow
    grid = pair_numbers(scene, sources, sinks, "dollar")
    sides = [(sources, "le"), (sinks, "eq" if scene.chance(0.15) else "ge")]
    statements = []
    if scene.chance(0.35):
        table = _table(scene, sources, sinks, grid)
        if scene.chance(0.5):
            table[0].append(capitalise(scene.say("heading.supply")))
            for row, source in zip(table[1:], sources, strict=True):
                row.append(_limit(scene, source, "le")["number"])
            demands = [_limit(scene, sink, "ge")["number"] for sink in sinks]
            table.append([capitalise(scene.say("heading.demand")), *demands, "-"])
            sides = []
        facts = _drawn(scene, table)
    else:
        facts = _prose(scene, sources, sinks, grid)
    statements += [_side(scene, ends, op) for ends, op in sides]
    if scene.chance(0.3):
        (source, sink), op = rng.choice(list(flows)), rng.choice(("le", "le", "ge"))
        route = Item(source.letter + sink.letter, flows[source, sink], scene.slots)
        slots = _limit(scene, route, op) | {"a": source.slots, "b": sink.slots}
        statements.append(scene.say("transport.route", slots))
    whole = "" if unit in words("measured_cargo") else "; whole: all"
    goal, opening = Goal(False, "cost", scene.slots), [scene.say("transport.opening")]
    return lay_out(scene, Draft(f"domain: shipping{whole}", goal, opening, [facts], statements))


def assignment_problem(rng: Random) -> str:
    scene = Scene(rng, words("assigners"), ("assign",))
    score = rng.choice(("cost", "time", "time", "fit"))
    unit = {"cost": "dollar", "time": rng.choice(("hour", "minute", "day")), "fit": "point"}[score]
    scene.slots |= {"kind": "match", "task": "assignment", "score": score, "units": plural(unit)}
    rows, columns = rng.choice(((2, 2), (3, 3), (3, 3), (3, 3), (3, 2), (4, 3), (4, 4)))
    workers = add_index(scene, "row", "abcd"[:rows], "workers", rng.sample(words("people"), rows))
    jobs = add_index(
        scene, "column", "ABCD"[:columns], "jobs", rng.sample(words("chores"), columns)
    )
    grid = pair_numbers(scene, workers, jobs, unit)
    facts = pair_facts(scene, workers, jobs, grid)
    op = "eq" if rows == columns and scene.chance(0.7) else "le"
    statements = []
    for rule, ends, sign in ((f"worker.{op}", workers, SIGNS[op]), ("job", jobs, "=")):
        each = f"each({' '.join(end.letter for end in ends)}) {sign}"
        number = mark("one", f"{each} #")
        statements.append(scene.say(f"assignment.{rule}", number=number, label=f"{each} 1"))
    goal, opening = Goal(score == "fit", "cost", scene.slots), [scene.say("assignment.opening")]
    return lay_out(
        scene, Draft("domain: assignment; binary: all", goal, opening, [facts], statements)
    )


def add_index(
    scene: Scene, axis: str, letters: str, heads: str, proper: list[str] | None
) -> list[Item]:
    """The items of one index, with proper names or else a head noun and codes."""
    head, names = scene.rng.choice(words(heads)), proper
    if not names or scene.chance(0.5) or scene.slots["opener"] in names:
        title = head.title() if scene.chance(0.5) else head
        names = [f"{title} {code}" for code in codes(scene, len(letters))]
    marked = [mark(name, letter) for name, letter in zip(names, letters, strict=True)]
    scene.slots |= {
        axis: head,
        f"{axis}s": plural(head),
        f"{axis}_count": in_words(len(letters)),
        f"{axis}_names": scene.join(marked),
    }
    return [
        Item(letter, 0, scene.slots | {"long": name})
        for letter, name in zip(letters, marked, strict=True)
    ]


def pair_numbers(
    scene: Scene, rows: list[Item], columns: list[Item], unit: str, name: str = "cost"
) -> list[list[Slots]]:
    """The slots that say one fact of the quantity `name` for each pair."""
    step = scene.rng.choice((1, 1, 1, 5, 0.5))
    write = scene.numerals.money if unit == "dollar" else scene.numerals.figure

    def cell(row: Item, column: Item) -> Slots:
        value = scene.rng.randint(3, 19) * step
        number = mark(write(value), f"{name}: {row.letter}{column.letter}")
        bare = scene.with_unit(number, value, unit)
        ends = {"a": row.slots, "b": column.slots}
        return scene.slots | ends | {"number": number, "bare": bare, "value": value}

    scene.slots["table_unit"] = scene.currency if unit == "dollar" else plural(unit)
    return [[cell(row, column) for column in columns] for row in rows]


def pair_facts(
    scene: Scene, rows: list[Item], columns: list[Item], grid: list[list[Slots]]
) -> list[str]:
    if scene.chance(0.35 if len(rows) < 4 else 0.8):
        return _drawn(scene, _table(scene, rows, columns, grid))
    return _prose(scene, rows, columns, grid)


def _table(scene: Scene, rows: list[Item], columns: list[Item], grid: list[list[Slots]]) -> Grid:
    table = [[""] + [capitalise(column.slots["long"]) for column in columns]]
    for row, cells in zip(rows, grid, strict=True):
        table.append([capitalise(row.slots["long"])] + [cell["number"] for cell in cells])
    return table


def _drawn(scene: Scene, table: Grid) -> list[str]:
    caption = scene.say(f"{scene.slots['task']}.caption")
    return [caption + draw(scene, transposed(table) if scene.chance(0.3) else table)]


def _prose(
    scene: Scene, rows: list[Item], columns: list[Item], grid: list[list[Slots]]
) -> list[str]:
    task, style = scene.slots["task"], scene.rng.random()
    if style < 0.15 and len(rows) * len(columns) < 10:
        cells = scene.reordered(cell for row in grid for cell in row)
        entries = scene.join(scene.parallel(f"{task}.pair", cells))
        return [scene.say(f"{task}.pairs", entries=entries)]
    axis, other = ("row", "b") if style < 0.7 else ("column", "a")
    if axis == "column":
        grid = [list(column) for column in zip(*grid, strict=True)]
    sentences, ordered = [], scene.chance(0.25)
    for line in scene.reordered(grid):
        line = scene.reordered(line)
        if ordered:
            names = scene.join([cell[other]["long"] for cell in line])
            values = scene.join([cell["bare"] for cell in line])
            rule = f"{task}.{axis}.respectively"
            sentences.append(scene.say(rule, line[0], names=names, values=values))
        else:
            entries = scene.join(scene.parallel(f"{task}.{axis}.entry", line))
            sentences.append(scene.say(f"{task}.{axis}", line[0], entries=entries))
    return sentences


def _limit(scene: Scene, end: Item, op: str) -> Slots:
    value = max(2, limit_near(scene.rng, end.amount, op))
    number = mark(scene.numerals.figure(value), f"{end.letter} {SIGNS[op]} #")
    return end.slots | {"op": op, "number": number, "bare": f"{number} {scene.slots['units']}"}


def _side(scene: Scene, ends: list[Item], op: str) -> str:
    """The supplies of all the sources, or the demands of all the sinks."""
    side, style = "supply" if op == "le" else "demand", scene.rng.random()
    if style < 0.12 and op != "eq":
        amount = (max if op == "le" else min)(end.amount for end in ends)
        each = Item(f"each({' '.join(end.letter for end in ends)})", amount, scene.slots)
        return scene.say(f"{side}.each", _limit(scene, each, op))
    cells = [_limit(scene, end, op) for end in scene.reordered(ends)]
    if style < 0.4:
        names = scene.join([cell["long"] for cell in cells])
        values = scene.join([cell["number"] for cell in cells])
        return scene.say(f"{side}.respectively", op=op, names=names, values=values)
    if style < 0.6 and op != "eq":
        return scene.say(f"{side}.titled", entries=scene.join(scene.parallel("end.entry", cells)))
    first = scene.say(f"{side}.clause", cells[0])
    later = f"{side}.clause" if op == "eq" or scene.chance(0.4) else "end.gapped"
    return scene.join([first, *scene.parallel(later, cells[1:])])
