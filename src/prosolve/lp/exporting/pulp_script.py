"""A Python script that solves the program with PuLP."""

from collections.abc import Mapping

from prosolve.lp.exporting.plain import decimal, signed_terms, with_plain_names
from prosolve.lp.number import Number
from prosolve.lp.phrasing import phrase
from prosolve.lp.program import Kind
from prosolve.lp.result import Result

_CATEGORIES = {Kind.CONTINUOUS: "Continuous", Kind.INTEGER: "Integer", Kind.BINARY: "Binary"}
_ENDING = """
problem.solve(pulp.HiGHS(msg=False, gapRel=0))
print("Status:", pulp.LpStatus[problem.status])
if problem.status == pulp.LpStatusOptimal:
    print("Objective:", pulp.value(problem.objective))
    for name, variable in x.items():
        print(name, "=", variable.value())
"""


def as_pulp(result: Result) -> str:
    """Names and phrases are only ever written as Python's own literals, so none can be code."""
    program = result.solved_program()
    plain = with_plain_names(program)
    keys = {
        own.name: f"x[{v.name!r}]"
        for own, v in zip(plain.variables, program.variables, strict=True)
    }

    def total(terms: Mapping[str, Number]) -> str:
        parts = (
            f"{sign} {decimal(size)} * {keys[name]}" for sign, size, name in signed_terms(terms)
        )
        return " ".join(parts).removeprefix("+ ") or "pulp.lpSum([])"

    goal = plain.objective
    lines = ["# Needs: pip install 'pulp>=3.3.1,<4' highspy", "", "import pulp", ""]
    lines += [f'problem = pulp.LpProblem("model", pulp.Lp{goal.direction.capitalize()})', "x = {}"]
    for v in plain.variables:
        options = f"{v.name!r}, {None if v.free else 0}, cat={_CATEGORIES[v.kind]!r}"
        lines.append(f"{keys[v.name]} = problem.add_variable({options})")
    constant = f" + {decimal(goal.constant.value)}" if goal.constant.value else ""
    lines += ["", f"problem += {total(goal.terms)}{constant}"]
    for row in plain.constraints:
        if words := phrase(result.text, row.span):
            lines.append(f"# {words!r}")
        operator = "==" if row.operator == "=" else row.operator
        lines.append(
            f"problem += {total(row.terms)} {operator} {decimal(row.limit.value)}, {row.label!r}"
        )
    return "\n".join([*lines, _ENDING])
