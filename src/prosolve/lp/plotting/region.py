"""What a picture of two variables shows, as plain data."""

import math
from dataclasses import dataclass
from fractions import Fraction

from prosolve.lp.explaining.corners import HalfPlane, Point, corners, crossings, half_planes
from prosolve.lp.explaining.relaxation import closed_rows
from prosolve.lp.number import ZERO
from prosolve.lp.program import Constraint, Kind, Objective, Program
from prosolve.lp.result import Result

_MOST_WHOLE_POINTS = 1500
_MOST_STEPS = 80
_MARGIN = Fraction(1, 3)
_Window = tuple[tuple[Fraction, Fraction], ...]


@dataclass(frozen=True, slots=True)
class Line:
    row: Constraint
    ends: list[Point]
    """Empty if it lies outside the window."""
    allowed: list[Point]
    """The part of the window that this constraint alone allows."""


@dataclass(frozen=True, slots=True)
class Region:
    window: _Window
    outline: list[Point]
    """Cut off at the window's edge. It may be a segment, a point or empty."""
    corners: list[Point]
    is_cut_off: bool
    lines: list[Line]
    best_line: list[Point]
    whole_points: list[tuple[int, int]]


def region_of(result: Result) -> Region:
    program = result.solved_program()
    planes = half_planes(program)
    found = corners(planes)
    best = tuple(Fraction(value) for value in result.values.values())
    window = _window(program, planes, found + ([(best[0], best[1])] if best else []))
    (left, right), (bottom, top) = window
    one, zero = Fraction(1), Fraction(0)
    frame = [HalfPlane("", -one, zero, -left), HalfPlane("", one, zero, right)]
    frame += [HalfPlane("", zero, -one, -bottom), HalfPlane("", zero, one, top)]

    def across(a: Fraction, b: Fraction, limit: Fraction) -> list[Point]:
        both_sides = [HalfPlane("", a, b, limit), HalfPlane("", -a, -b, -limit)]
        return corners([*frame, *both_sides]) if a or b else []

    def rates(row: Constraint | Objective) -> list[Fraction]:
        return [row.terms.get(variable.name, ZERO).value for variable in program.variables]

    lines = []
    for row in closed_rows(program):
        a, b = rates(row)
        own = half_planes(Program(program.variables, program.objective, (row,)))
        lines.append(Line(row, across(a, b, row.limit.value), corners([*frame, *own])))
    a, b = rates(program.objective)
    outline = corners([*planes, *frame])
    return Region(
        window,
        outline,
        found,
        set(outline) != set(found),
        lines,
        across(a, b, a * best[0] + b * best[1]) if best else [],
        _whole_points(program, planes, outline),
    )


def _window(program: Program, planes: list[HalfPlane], points: list[Point]) -> _Window:
    """Round the corners. With none, round where the lines cross each other and the axes."""
    if len(set(points)) < 2:
        one, zero = Fraction(1), Fraction(0)
        axes = [HalfPlane("", one, zero, zero), HalfPlane("", zero, one, zero)]
        points = points + [
            point
            for point in crossings([*planes, *axes])
            if all(v.free or at >= 0 for v, at in zip(program.variables, point, strict=True))
        ]
    window = []
    for axis, variable in enumerate(program.variables):
        values = [point[axis] for point in points] or [Fraction(0)]
        low, high = min(values), max(values)
        # The origin is kept in view, unless the region would then be a speck.
        if high == low or 8 * (high - low) > max(abs(low), abs(high)):
            low, high = min(low, Fraction(0)), max(high, Fraction(0))
        margin = (high - low) * _MARGIN or max(map(abs, sum(points, ())), default=0) or Fraction(5)
        window.append(
            (low - margin if variable.free else max(low - margin, Fraction(0)), high + margin)
        )
    return tuple(window)


def _whole_points(
    program: Program, planes: list[HalfPlane], outline: list[Point]
) -> list[tuple[int, int]]:
    """None where they are too many to tell apart."""
    if not outline or any(v.kind is Kind.CONTINUOUS for v in program.variables):
        return []
    spans = [(math.ceil(min(own)), math.floor(max(own)) + 1) for own in zip(*outline, strict=True)]
    if any(end - start > _MOST_STEPS for start, end in spans):
        return []
    xs, ys = (range(*span) for span in spans)
    points = [(x, y) for x in xs for y in ys if all(p.a * x + p.b * y <= p.limit for p in planes)]
    return points if len(points) <= _MOST_WHOLE_POINTS else []
