"""The share of spoiled readings that the audit catches: python benchmarks/audit_mutation.py

Each constraint of each true reading in corpus/validation is deleted, flipped or given to other
variables. The audit alone judges the result, without the reader's confidence.
"""

from collections import Counter
from dataclasses import replace

from problems import CORPUS

from prosolve.lp.audit import audit
from prosolve.lp.graph.builder import build_program
from prosolve.lp.reading import Reading
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.marks import marks_files, read_problems

FLIPPED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<", "=": "<="}


def mutants(program):
    names = [variable.name for variable in program.variables]
    next_name = dict(zip(names, names[1:] + names[:1], strict=True))
    for position, row in enumerate(program.constraints):
        moved = replace(row, terms={next_name[name]: n for name, n in row.terms.items()})
        changes = {"deleted": [], "flipped": [replace(row, operator=FLIPPED[row.operator])]}
        if moved != row:
            changes["misassigned"] = [moved]
        for kind, rows in changes.items():
            before, after = program.constraints[:position], program.constraints[position + 1 :]
            yield kind, replace(program, constraints=(*before, *rows, *after))


tried, caught = Counter(), Counter()
for example in (e for path in marks_files([CORPUS / "validation"]) for e in read_problems(path)):
    if graph := example.graph:
        text, numerals = example.text, find_numerals(example.text)
        right = Reading(
            build_program(text, graph),
            explained=tuple(span for item in graph.items.values() for span in item.mentions),
            set_aside=tuple(n.span for n in numerals if n.span not in graph.factors),
        )
        tried["right"] += 1
        if audit(text, numerals, right).doubts:
            caught["right"] += 1
            continue
        for kind, program in mutants(right.program):
            tried[kind] += 1
            caught[kind] += bool(audit(text, numerals, replace(right, program=program)).doubts)
for kind, count in tried.items():
    print(f"{kind}: {caught[kind] / count:.3f} of {count} doubted")
