"""Why a result is what it is."""

from dataclasses import asdict, dataclass, field
from typing import Any

from prosolve.lp.explaining.probing import conflict, endless_direction, other_optimum
from prosolve.lp.explaining.relaxation import closed_rows, dual, is_continuous, relaxed, total
from prosolve.lp.explaining.sensitivity import Sensitivity, sensitivity
from prosolve.lp.phrasing import is_zero
from prosolve.lp.program import Constraint, Program
from prosolve.lp.result import Result
from prosolve.lp.solver import Status, without_noise


@dataclass(frozen=True, slots=True)
class Use:
    """One constraint at the optimum, in the units of its algebra."""

    label: str
    used: float
    limit: float
    slack: float
    binding: bool


@dataclass(frozen=True, slots=True)
class Explanation:
    result: Result = field(repr=False)
    uses: tuple[Use, ...] = ()
    is_unique: bool | None = None
    other_optimum: dict[str, float] | None = None
    from_relaxation: bool = False
    """Some amounts are whole, and `sensitivity` and `dual` take them as continuous."""
    sensitivity: Sensitivity | None = None
    dual: Program | None = None
    conflict: tuple[Constraint, ...] = ()
    is_smallest_conflict: bool | None = None
    endless_step: dict[str, float] | None = None

    def __str__(self) -> str:
        from prosolve.lp.explaining.wording import format_explanation

        return format_explanation(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "uses": list(map(asdict, self.uses)),
            "is_unique": self.is_unique,
            "other_optimum": self.other_optimum,
            "from_relaxation": self.from_relaxation,
            "sensitivity": self.sensitivity and asdict(self.sensitivity),
            "dual": self.dual and str(self.dual),
            "conflict": [row.label for row in self.conflict],
            "is_smallest_conflict": self.is_smallest_conflict,
            "endless_step": self.endless_step,
        }


def explain(result: Result) -> Explanation:
    program = result.solved_program()
    if result.status is Status.INFEASIBLE:
        rows, is_smallest = conflict(program)
        return Explanation(result, conflict=tuple(rows), is_smallest_conflict=is_smallest)
    if result.status is Status.UNBOUNDED:
        return Explanation(result, endless_step=endless_direction(program))
    loose = relaxed(program)
    return Explanation(
        result,
        uses(program, result.values),
        *other_optimum(program, result.values),
        from_relaxation=not is_continuous(program),
        sensitivity=sensitivity(loose),
        dual=dual(loose) if loose.constraints else None,
    )


def uses(program: Program, values: dict[str, float]) -> tuple[Use, ...]:
    found = []
    for row in closed_rows(program):
        used, limit = total(row.terms, values), float(row.limit.value)
        size = max((abs(float(n.value) * values[name]) for name, n in row.terms.items()), default=0)
        binding = is_zero(used - limit, size)
        used = limit if binding else without_noise(used)
        found.append(Use(row.label, used, limit, without_noise(abs(limit - used)), binding))
    return tuple(found)
