"""The corners of a feasible region in two variables, in exact fractions."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from prosolve.lp.explaining.relaxation import relaxed
from prosolve.lp.number import ZERO
from prosolve.lp.program import Program

Point = tuple[Fraction, Fraction]
MOST_ROWS = 60


@dataclass(frozen=True, slots=True)
class HalfPlane:
    """a x + b y <= limit"""

    label: str
    a: Fraction
    b: Fraction
    limit: Fraction

    def room(self, point: Point) -> Fraction:
        return self.limit - self.a * point[0] - self.b * point[1]


def half_planes(program: Program) -> list[HalfPlane]:
    names = [variable.name for variable in program.variables]
    planes: list[HalfPlane] = []
    for row in relaxed(program).constraints:
        a, b = (row.terms.get(name, ZERO).value for name in names)
        signs = {"<=": (1,), ">=": (-1,)}.get(row.operator, (1, -1))
        planes += (HalfPlane(row.label, s * a, s * b, s * row.limit.value) for s in signs)
    for variable, rates in zip(program.variables, ((-1, 0), (0, -1)), strict=True):
        if not variable.free:
            planes.append(
                HalfPlane(
                    f"{variable.name} = 0", Fraction(rates[0]), Fraction(rates[1]), Fraction(0)
                )
            )
    return planes


def crossings(planes: Sequence[HalfPlane]) -> set[Point]:
    return {
        (
            (p.limit * q.b - q.limit * p.b) / determinant,
            (p.a * q.limit - q.a * p.limit) / determinant,
        )
        for p, q in itertools.combinations(planes, 2)
        if (determinant := p.a * q.b - q.a * p.b)
    }


def corners(planes: Sequence[HalfPlane]) -> list[Point]:
    """In order round the region: along its lower edge to the right, and back along its upper."""
    points = sorted(p for p in crossings(planes) if all(plane.room(p) >= 0 for plane in planes))
    if len(points) < 3:
        return points
    (x0, y0), (x1, y1) = points[0], points[-1]
    upper = [(x, y) for x, y in points if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)]
    return [point for point in points if point not in upper] + upper[::-1]
