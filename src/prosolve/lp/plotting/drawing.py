"""Drawing with Matplotlib. No text is parsed as mathematics, since it may be the user's."""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from matplotlib.figure import Figure

from prosolve.lp.algebra import format_constraint
from prosolve.lp.explaining.explanation import uses
from prosolve.lp.explaining.relaxation import closed_rows
from prosolve.lp.number import format_exact
from prosolve.lp.phrasing import format_decimal, format_values
from prosolve.lp.plotting.region import Region
from prosolve.lp.report import headline
from prosolve.lp.result import Result

_REGION, _BEST, _QUIET = "#5b9bd5", "#c00000", "#555555"
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#8c564b", "#56b4e9", "#7f7f7f", "#6a3d9a")
_MOST_LABELLED_CORNERS = 12


def draw_region(region: Region, result: Result) -> Figure:
    entries = len(region.lines) + 4
    figure = Figure((7, 5.2 + 0.11 * entries), layout="constrained")
    axes = figure.subplots()
    _draw_outline(axes, region)
    for number, line in enumerate(region.lines):
        colour = _COLOURS[number % len(_COLOURS)]
        label = _short(f"{line.row.label}: {format_constraint(line.row)}")
        label += "" if line.ends else " (out of view)"
        dashes = ("-", "-.", ":")[number // len(_COLOURS) % 3]
        axes.plot(*_xy(line.ends), dashes, color=colour, linewidth=1.4, label=f" {label}")
        if not region.outline and len(line.allowed) > 2:
            axes.fill(*_xy(line.allowed), color=colour, alpha=0.12, linewidth=0)
    style: dict[str, Any]
    if region.whole_points:
        style = {"color": _QUIET, "markersize": 2.5, "clip_on": False}
        axes.plot(*_xy(region.whole_points), ".", label="whole points", **style)
    axes.plot(*_xy(region.corners), "o", color="black", markersize=4, clip_on=False)
    _label_corners(axes, region)
    if result.values:
        axes.plot(*_xy(region.best_line), "--", color=_BEST, label="objective at its best")
        style = {"color": _BEST, "markersize": 15, "clip_on": False, "zorder": 5}
        axes.plot(*result.values.values(), "*", label="optimum", **style)
    axes.set(xlim=tuple(map(float, region.window[0])), ylim=tuple(map(float, region.window[1])))
    x, y = (_short(variable.name) for variable in result.solved_program().variables)
    axes.set_xlabel(x, parse_math=False)
    axes.set_ylabel(y, parse_math=False)
    axes.ticklabel_format(useOffset=False)
    title = headline(result) + (f" at {format_values(result.values)}" if result.values else "")
    axes.set_title(textwrap.fill(_short(title, 150), 75), parse_math=False, fontsize=11)
    legend = figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    for text in legend.get_texts():
        text.set_parse_math(False)
        text.set_text(text.get_text().strip())  # A label that starts with "_" would be left out.
    return figure


def _draw_outline(axes: Any, region: Region) -> None:
    label = "feasible region" + (", which goes on" if region.is_cut_off else "")
    if len(region.outline) > 2:
        # The edge keeps a very thin region in sight.
        style = {"facecolor": f"{_REGION}44", "edgecolor": f"{_REGION}aa", "linewidth": 4}
        axes.fill(*_xy(region.outline), label=label, **style)
    elif region.outline:
        style = {"color": _REGION, "alpha": 0.6, "linewidth": 7, "markersize": 10}
        axes.plot(*_xy(region.outline), "o-", label=label, **style)


def _label_corners(axes: Any, region: Region) -> None:
    """A label that would lie on an earlier one goes below it."""
    sizes = [high - low for low, high in region.window]
    placed: list[tuple[Fraction, Fraction]] = []
    for x, y in region.corners if len(region.corners) <= _MOST_LABELLED_CORNERS else ():
        near = sum(abs(x - a) < sizes[0] / 7 and abs(y - b) < sizes[1] / 25 for a, b in placed)
        placed.append((x, y))
        axes.annotate(
            f"({_coordinate(x)}, {_coordinate(y)})",
            (float(x), float(y)),
            (7, 7 + 12 * near),
            textcoords="offset points",
            fontsize=8.5,
            bbox={"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 1},
            zorder=6,
        )


def draw_uses(result: Result) -> Figure:
    program = result.solved_program()
    found = list(zip(uses(program, result.values), closed_rows(program), strict=True))
    figure = Figure((8, 1.6 + 0.36 * len(found)), layout="constrained")
    axes = figure.subplots()
    shares = []
    for position, (use, row) in enumerate(found):
        # A comparison of two amounts has no limit of its own, so one side is the other's.
        parts = [float(number.value) * result.values[name] for name, number in row.terms.items()]
        used = sum(part for part in (*parts, -use.limit) if part > 0)
        limit = -sum(part for part in (*parts, -use.limit) if part < 0)
        shares.append(100 if use.binding else min(200, 100 * used / limit) if limit else 200)
        axes.barh(position, shares[-1], color=_BEST if use.binding else _REGION, alpha=0.75)
        words = f" {format_decimal(used)} against {format_decimal(limit)}"
        axes.text(
            max(shares[-1], 100),
            position,
            words + ", binding" * use.binding,
            va="center",
            fontsize=9,
        )
    labels = [_short(f"{row.label}: {format_constraint(row)}") for _, row in found]
    axes.set_yticks(range(len(found)), labels, parse_math=False, fontsize=9)
    axes.axvline(100, color="black", linewidth=1)
    reach = max(100, *shares)
    axes.set(xlim=(0, 1.6 * reach), xticks=range(0, int(reach) + 1, 50), xlabel="% of its limit")
    axes.xaxis.set_major_formatter(lambda share, _: f"{share:g}" + "+" * int(share == 200))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(headline(result), fontsize=11)
    return figure


def _xy(points: Sequence[tuple[Fraction | int, Fraction | int]]) -> tuple[list[float], list[float]]:
    return [float(x) for x, _ in points], [float(y) for _, y in points]


def _coordinate(value: Fraction) -> str:
    exact = format_exact(value)
    return exact if len(exact) <= 8 else f"{float(value):.6g}"


def _short(text: str, most: int = 46) -> str:
    """Shortened in the middle, so that a constraint keeps its limit."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= most else f"{text[: most - 15]}…{text[-14:]}"
