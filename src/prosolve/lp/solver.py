"""Solving a program with HiGHS."""

import itertools
import math
from dataclasses import dataclass, field
from enum import StrEnum

import highspy

from prosolve.errors import InputError
from prosolve.lp.number import Number
from prosolve.lp.program import Kind, Program

TIME_LIMIT_SECONDS = 30.0
# HiGHS drops smaller matrix entries and refuses larger ones.
_FINEST, _LARGEST = 10**9, 10**15


class Status(StrEnum):
    OPTIMAL = "optimal"
    INFEASIBLE = "infeasible"
    UNBOUNDED = "unbounded"
    LIMIT = "limit"
    UNSURE = "unsure"
    ERROR = "error"


ANSWERS = (Status.OPTIMAL, Status.INFEASIBLE, Status.UNBOUNDED)


@dataclass(frozen=True, slots=True)
class Solution:
    status: Status
    objective: float | None = None
    values: dict[str, float] = field(default_factory=dict)

    def agrees_with(self, other: "Solution") -> bool:
        if self.objective is None or other.objective is None:
            return self.status == other.status
        return math.isclose(self.objective, other.objective, rel_tol=1e-6, abs_tol=1e-9)


_OPTIONS: dict[str, bool | float] = {
    "output_flag": False,
    "mip_rel_gap": 0.0,
    # On programs of this size the heuristic takes many times longer than the whole search.
    "mip_heuristic_run_feasibility_jump": False,
}


def solve_program(program: Program, time_limit: float = TIME_LIMIT_SECONDS) -> Solution:
    model = _as_model(program)
    whole = [variable.kind is not Kind.CONTINUOUS for variable in program.variables]
    highs = _run(model, time_limit)
    # Branching takes many times longer to start than the relaxation takes to solve.
    if any(whole) and not _is_whole(highs, whole):
        types = highspy.HighsVarType
        model.integrality_ = [types.kInteger if flag else types.kContinuous for flag in whole]
        highs = _run(model, time_limit)
    outcome = highs.getModelStatus()
    if outcome == highspy.HighsModelStatus.kOptimal:
        return _optimum(program, list(highs.getSolution().col_value))
    if outcome == highspy.HighsModelStatus.kUnboundedOrInfeasible:
        model.col_cost_ = [0.0] * model.num_col_
        outcome = _run(model, time_limit).getModelStatus()
        if outcome == highspy.HighsModelStatus.kOptimal:
            return Solution(Status.UNBOUNDED)
    if outcome == highspy.HighsModelStatus.kInfeasible:
        return Solution(Status.INFEASIBLE)
    if outcome == highspy.HighsModelStatus.kUnbounded:
        return Solution(Status.UNBOUNDED)
    return Solution(Status.LIMIT)


def run_relaxation(program: Program) -> highspy.Highs:
    """HiGHS at the end of a run in which no amount is whole, for its prices and ranges."""
    return _run(_as_model(program), TIME_LIMIT_SECONDS)


def _run(model: highspy.HighsLp, time_limit: float) -> highspy.Highs:
    highs = highspy.Highs()
    for name, value in (_OPTIONS | {"time_limit": time_limit}).items():
        highs.setOptionValue(name, value)
    highs.passModel(model)
    highs.run()
    return highs


def _is_whole(highs: highspy.Highs, whole: list[bool]) -> bool:
    values = itertools.compress(highs.getSolution().col_value, whole)
    is_optimal = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return is_optimal and all(abs(value - round(value)) < 1e-9 for value in values)


def _optimum(program: Program, found: list[float]) -> Solution:
    exact = {
        v.name: value if v.kind is Kind.CONTINUOUS else round(value)
        for v, value in zip(program.variables, found, strict=True)
    }
    terms = program.objective.terms
    objective = program.objective.constant.value + sum(n.value * exact[v] for v, n in terms.items())
    values = {name: without_noise(value) for name, value in exact.items()}
    return Solution(Status.OPTIMAL, without_noise(float(objective)), values)


def without_noise(value: float) -> float:
    return float(f"{value:.15g}") + 0.0  # Adding zero turns -0.0 into 0.0.


def _in_range(number: Number) -> float:
    top, bottom = number.value.as_integer_ratio()  # Whole numbers compare far quicker.
    if top and not (bottom < abs(top) * _FINEST and abs(top) < bottom * _LARGEST):
        raise InputError(
            f"the number {str(number)[:30]} is outside the solver's range of {1 / _FINEST:g} to "
            f"{_LARGEST:g}: state it in other units"
        )
    return top / bottom


def _as_model(program: Program) -> highspy.HighsLp:
    variables, objective = program.variables, program.objective
    column = {variable.name: position for position, variable in enumerate(variables)}
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(variables), len(program.constraints)
    if objective.direction == "maximize":
        model.sense_ = highspy.ObjSense.kMaximize
    _in_range(objective.constant)
    model.col_cost_ = [_in_range(objective.terms[v]) if v in objective.terms else 0 for v in column]
    model.col_lower_ = [-math.inf if v.free else 0.0 for v in variables]
    model.col_upper_ = [1.0 if v.kind is Kind.BINARY else math.inf for v in variables]
    starts, indices, entries, lowers, uppers = [0], list[int](), list[float](), [], []
    for constraint in program.constraints:
        indices += (column[name] for name in constraint.terms)
        entries += map(_in_range, constraint.terms.values())
        starts.append(len(indices))
        _in_range(constraint.limit)
        lower, upper = program.closed(constraint)
        lowers.append(-math.inf if lower is None else float(lower))
        uppers.append(math.inf if upper is None else float(upper))
    model.row_lower_, model.row_upper_ = lowers, uppers
    matrix = model.a_matrix_
    matrix.format_ = highspy.MatrixFormat.kRowwise
    matrix.start_, matrix.index_, matrix.value_ = starts, indices, entries
    return model
