"""A program with names and numbers that every other tool accepts."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from prosolve.lp.explaining.relaxation import closed_rows
from prosolve.lp.number import Number
from prosolve.lp.program import Program

OBJECTIVE, CONSTANT = "objective", "constant"
# The words of LP and MPS files, and what their readers would take for the start of a number.
_RESERVED = re.compile(
    r"(?:m(?:ax|in)(?:imi[sz]e|imum)?|st|subject|such|to|that|bounds?|free|end|bin|binar(?:y|ies)"
    r"|gen|generals?|int|integers?|semis?|sos|name|objsense|rows|columns|rhs|ranges|endata|marker"
    rf"|bnd|{OBJECTIVE}|{CONSTANT})$|inf|nan|e\d|e$|[\d_]|$",
    re.IGNORECASE,
)
_LONGEST_NAME = 60


def with_plain_names(program: Program) -> Program:
    """Variables and constraints keep their order. No constraint is strict."""
    rows = closed_rows(program)
    names = _plain_names([*(v.name for v in program.variables), *(row.label for row in rows)])
    name_of = {v.name: name for v, name in zip(program.variables, names, strict=False)}

    def renamed(terms: Mapping[str, Number]) -> dict[str, Number]:
        return {name_of[name]: number for name, number in terms.items()}

    return Program(
        tuple(replace(v, name=name_of[v.name]) for v in program.variables),
        replace(program.objective, terms=renamed(program.objective.terms)),
        tuple(
            replace(row, label=label, terms=renamed(row.terms))
            for row, label in zip(rows, names[len(name_of) :], strict=True)
        ),
    )


def _plain_names(names: Iterable[str]) -> list[str]:
    plain: dict[str, str] = {}
    for name in names:
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        base = "_".join(re.findall(r"[A-Za-z0-9]+", letters))[:_LONGEST_NAME]
        base = f"x_{base}".rstrip("_") if _RESERVED.match(base) else base
        unique, copies = base, 1
        while unique.lower() in plain:
            copies += 1
            unique = f"{base}_{copies}"
        plain[unique.lower()] = unique
    return list(plain.values())


def decimal(value: Fraction) -> str:
    """The nearest float, written so that it reads back the same."""
    return repr(float(value)).removesuffix(".0")


def signed_terms(terms: Mapping[str, Number]) -> Iterable[tuple[str, Fraction, str]]:
    return (("-" if n.value < 0 else "+", abs(n.value), name) for name, n in terms.items())
