"""Reading problems written with inline marks (docs/marks.md)."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from prosolve.errors import InputError
from prosolve.files import read_text
from prosolve.lp.graph.structure import REFUSALS
from prosolve.lp.number import Span
from prosolve.lp.program import Kind
from prosolve.lp.solver import Status
from prosolve.lp.text.layout import plain_spacing
from prosolve.training.lp.example import Example
from prosolve.training.lp.labels import graph_from_labels

_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_HEADER = re.compile(r"^===(.*)$", re.MULTILINE)
_FIELDS = ("domain", "whole", "binary", "status", "refuse")


def holds_marks(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".txt"


def marks_files(paths: Iterable[Path]) -> list[Path]:
    return [f for p in paths for f in (sorted(p.rglob("*.txt")) if p.is_dir() else [p])]


def read_problems(path: Path) -> list[Example]:
    source = read_text(path)
    try:
        return parse_problems(source)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def parse_problems(source: str) -> list[Example]:
    """Every problem in the text of a marks file. The first fault raises `InputError`."""
    examples = []
    for outcome in try_problems(source):
        if isinstance(outcome, InputError):
            raise outcome
        examples.append(outcome)
    return examples


def try_problems(source: str) -> Iterator[Example | InputError]:
    """Each problem in the text of a marks file, or what is wrong with it."""
    preamble, *blocks = _HEADER.split(source.replace("\r\n", "\n"))
    brief = re.fullmatch(r"\s*(?:brief:(.*))?\s*", preamble, re.IGNORECASE)
    if not brief or not blocks:
        yield InputError("line 1: a problem must start with a line such as '=== domain: farming'")
        return
    line = 1 + preamble.count("\n")
    for header, body in zip(blocks[::2], blocks[1::2], strict=True):
        try:
            yield _parse_problem(header, body.strip("\n").rstrip(), (brief[1] or "").strip(), line)
        except InputError as error:
            yield InputError(f"line {line}: {error}")
        line += body.count("\n")


def _parse_problem(header: str, body: str, brief: str, line: int) -> Example:
    fields = _parse_header(header)
    text, marks = _strip_marks(body)
    if refusal := fields.get("refuse"):
        if refusal not in REFUSALS:
            raise InputError(f"'refuse: {refusal}' is not one of {', '.join(REFUSALS)}")
        return Example(text, None, refusal, Status.UNSURE, fields["domain"], brief, line)
    status = fields.get("status", "optimal")
    if status not in ("optimal", "infeasible", "unbounded"):
        raise InputError(f"'status: {status}' is not optimal, infeasible or unbounded")
    kinds = {
        letter: kind
        for field, kind in (("whole", Kind.INTEGER), ("binary", Kind.BINARY))
        for letter in fields.get(field, "").replace(",", " ").split()
        if letter != "none"
    }
    graph = graph_from_labels(text, marks, kinds)
    return Example(text, graph, None, Status(status), fields["domain"], brief, line)


def _parse_header(header: str) -> dict[str, str]:
    pairs = (field.partition(":") for field in header.split(";") if field.strip())
    fields = {name.strip().lower(): value.strip() for name, _, value in pairs}
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise InputError(f"unknown field '{unknown[0]}'; the fields are {', '.join(_FIELDS)}")
    if not fields.get("domain"):
        raise InputError("the === line needs a domain")
    return fields


def _strip_marks(body: str) -> tuple[str, dict[Span, str]]:
    text, marks = "", {}
    pieces = _MARK.split(body)
    for before, words, label in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        start = len(text) + len(before)
        text += before + words
        marks[Span(start, len(text))] = " ".join(label.split())
    text += pieces[-1]
    if broken := re.search(r"\[[^\]\s][^\]\n]{0,30}\||\|[^|\[\n]{1,30}\]", text):
        raise InputError(f"a mark is not closed or is nested, near '{broken[0]}'")
    return plain_spacing(text), marks
