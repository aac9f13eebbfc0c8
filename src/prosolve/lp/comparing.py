"""Whether two programs say the same, whatever their names, order and scale."""

from fractions import Fraction

from prosolve.lp.program import Program

Row = tuple[Fraction, ...]


def match_variables(program: Program, true: Program) -> dict[str, str] | None:
    """Each variable's true name, found by the mentions that they share in one text."""
    names = {}
    for variable in program.variables:
        shared = {
            other.name: sum(any(map(span.overlaps, other.spans)) for span in variable.spans)
            for other in true.variables
        }
        names[variable.name] = max(shared, key=shared.__getitem__)
    return names if len(set(names.values())) == len(names) == len(true.variables) else None


def normal_rows(program: Program, order: list[str]) -> set[Row]:
    """Each constraint as a.x <= b, scaled so that its largest coefficient is 1 in size."""
    rows = set()
    for constraint in program.constraints:
        values = [n.value if (n := constraint.terms.get(name)) else Fraction(0) for name in order]
        scale = max(map(abs, values)) or 1
        for sign, bound in zip((-1, 1), program.closed(constraint), strict=True):
            if bound is not None:
                rows.add(tuple(sign * value / scale for value in (*values, bound)))
    return rows
