"""The program as a LaTeX document."""

import re
from collections.abc import Mapping
from fractions import Fraction

from prosolve.lp.exporting.plain import signed_terms, with_plain_names
from prosolve.lp.number import ZERO, Number, format_exact
from prosolve.lp.program import Kind
from prosolve.lp.result import Result

_OPERATORS = {"<=": r"\le", ">=": r"\ge"}
_TYPESET = re.compile(r"[A-Za-z0-9_ À-ÏÑ-ÖØ-Ýà-ïñ-öø-ýß]+")
_TERMS_A_LINE = 4


def as_latex(result: Result) -> str:
    program = result.solved_program()
    plain = with_plain_names(program)
    symbols = {
        v.name: rf"\textit{{{_text(v.name, own.name)}}}"
        for v, own in zip(program.variables, plain.variables, strict=True)
    }

    def total(terms: Mapping[str, Number], constant: Number = ZERO) -> str:
        parts = [
            f"{sign} {symbols[name]}" if size == 1 else rf"{sign} {_number(size)}\,{symbols[name]}"
            for sign, size, name in signed_terms(terms)
        ]
        if constant.value or not parts:
            parts.append(f"{'-' if constant.value < 0 else '+'} {_number(abs(constant.value))}")
        lines = (
            " ".join(parts[at : at + _TERMS_A_LINE]) for at in range(0, len(parts), _TERMS_A_LINE)
        )
        return " \\\\\n  & \\quad ".join(lines).removeprefix("+ ")

    goal = program.objective
    rows = [
        rf"{total(row.terms)} {_OPERATORS.get(row.operator, row.operator)} "
        rf"{_number(row.limit.value)} && \text{{({_text(row.label, own.label)})}}"
        for row, own in zip(program.constraints, plain.constraints, strict=True)
    ]
    for variable in program.variables:
        domain = r"\text{ of any sign}" if variable.free else r"\ge 0"
        domain += r"\text{, whole}" if variable.kind is Kind.INTEGER else ""
        domain = r"\in \{0, 1\}" if variable.kind is Kind.BINARY else domain
        rows.append(f"{symbols[variable.name]} {domain}")
    body = " \\\\\n  & ".join(rows)
    return "\n".join(
        [
            r"\documentclass{article}",
            r"\usepackage{amsmath}",
            r"\allowdisplaybreaks",
            r"\begin{document}",
            r"\begin{align*}",
            rf"\text{{{goal.direction}}} \quad & {total(goal.terms, goal.constant)} \\",
            rf"\text{{subject to}} \quad & {body}",
            r"\end{align*}",
            "\\end{document}\n",
        ]
    )


def _text(name: str, plain: str) -> str:
    """A name with signs or letters that plain LaTeX cannot set gives way to its plain form."""
    return (name if _TYPESET.fullmatch(name) else plain).replace("_", r"\_")


def _number(value: Fraction) -> str:
    top, _, bottom = format_exact(abs(value)).partition("/")
    return "-" * (value < 0) + (rf"\tfrac{{{top}}}{{{bottom}}}" if bottom else top)
