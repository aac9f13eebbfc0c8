"""One line of algebra, applied to a program that has been read already."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import replace

from prosolve.errors import InputError
from prosolve.lp.api import read_typed
from prosolve.lp.number import Number
from prosolve.lp.program import Program

_OBJECTIVE = re.compile(r"\s*m(?:ax|in)(?:imi[sz]e)?\b", re.IGNORECASE)
_LABEL = re.compile(r"\s*(\w+)\s*:")


def read_addition(program: Program, line: str) -> Program:
    """An objective, or a constraint with a known label, replaces the old one. Others are added."""
    names = {variable.name.casefold(): variable.name for variable in program.variables}
    listed = ", ".join(names.values())
    is_objective, label = _OBJECTIVE.match(line), _LABEL.match(line)
    # The other half of a program is made up, so that the line is read as part of one.
    everything = " + ".join(names.values())
    if is_objective:
        algebra = f"{line}\nsubject to\n{everything} <= 1"
    else:
        algebra = f"maximize {everything}\nsubject to\n{line}\n{everything} <= 1"
    try:
        read = read_typed(f"{algebra}\ncontinuous {listed}")
    except InputError as error:
        raise InputError(f"'{line}' cannot be used: {error}. The variables are {listed}") from None
    if unknown := [v.name for v in read.variables if v.name.casefold() not in names]:
        raise InputError(f"there is no variable {unknown[0]}: the variables are {listed}")

    def own(terms: Mapping[str, Number]) -> dict[str, Number]:
        """Its spans would point into the made-up program."""
        return {names[name.casefold()]: Number(number.value) for name, number in terms.items()}

    if is_objective:
        goal = read.objective
        constant = Number(goal.constant.value)
        return replace(
            program, objective=replace(goal, terms=own(goal.terms), constant=constant, span=None)
        )
    if len(read.constraints) == 1:
        raise InputError(
            f"'{line}' adds no constraint: write one such as '{listed.split(',')[0]} <= 10'"
        )
    kept = [row for row in program.constraints if not label or row.label != label[1]]
    numbered = (f"c{n}" for n in itertools.count(len(program.constraints) + 1))
    taken = {row.label for row in kept}
    labels = (
        name for name in itertools.chain([label[1]] if label else [], numbered) if name not in taken
    )
    added = (
        replace(
            row, label=next(labels), terms=own(row.terms), limit=Number(row.limit.value), span=None
        )
        for row in read.constraints[:-1]
    )
    return replace(program, constraints=(*kept, *added))
