"""Shadow prices and reduced costs, with the ranges in which they hold."""

import math
from dataclasses import dataclass

import highspy

from prosolve.lp.number import ZERO
from prosolve.lp.phrasing import is_zero
from prosolve.lp.program import Program
from prosolve.lp.solver import run_relaxation, without_noise

Range = tuple[float | None, float | None]
"""None is no end."""


@dataclass(frozen=True, slots=True)
class LimitPrice:
    label: str
    limit: float
    shadow_price: float
    """What the objective gains when the limit rises by 1."""
    range: Range


@dataclass(frozen=True, slots=True)
class VariablePrice:
    name: str
    value: float
    coefficient: float
    reduced_cost: float
    """What the objective gains for each unit that is forced into the plan."""
    range: Range
    """While its coefficient stays within this, the plan stays optimal."""


@dataclass(frozen=True, slots=True)
class Sensitivity:
    objective: float
    limits: tuple[LimitPrice, ...]
    variables: tuple[VariablePrice, ...]


def sensitivity(program: Program) -> Sensitivity | None:
    """Of a continuous program with no strict row. None if HiGHS ends without an optimal basis."""
    highs = run_relaxation(program)
    status, ranging = highs.getRanging()
    if status != highspy.HighsStatus.kOk or not ranging.valid:
        return None
    solution = highs.getSolution()
    limits = []
    for row, basis, used, price, low, high in zip(
        program.constraints,
        highs.getBasis().row_status,
        solution.row_value,
        solution.row_dual,
        ranging.row_bound_dn.value_,
        ranging.row_bound_up.value_,
        strict=True,
    ):
        if basis == highspy.HighsBasisStatus.kBasic:
            # HiGHS ranges such a row's value. Its limit may be anywhere on the far side of that.
            low = -math.inf if row.operator == ">=" else used
            high = math.inf if row.operator == "<=" else used
        limits.append(
            LimitPrice(row.label, float(row.limit.value), _tidy(price), _range(low, high))
        )
    goal = program.objective
    variables = (
        VariablePrice(
            v.name,
            _tidy(value),
            float(goal.terms.get(v.name, ZERO).value),
            _tidy(reduced),
            _range(low, high),
        )
        for v, value, reduced, low, high in zip(
            program.variables,
            solution.col_value,
            solution.col_dual,
            ranging.col_cost_dn.value_,
            ranging.col_cost_up.value_,
            strict=False,  # The ranges go on into the rows.
        )
    )
    objective = _tidy(highs.getObjectiveValue() + float(goal.constant.value))
    return Sensitivity(objective, tuple(limits), tuple(variables))


def _tidy(value: float) -> float:
    return 0.0 if is_zero(1e4 * value) else without_noise(value)


def _range(low: float, high: float) -> Range:
    return None if math.isinf(low) else _tidy(low), None if math.isinf(high) else _tidy(high)
