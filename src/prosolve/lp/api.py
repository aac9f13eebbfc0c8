"""The Python calls behind `prosolve lp solve` and `prosolve lp formulate`."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prosolve.errors import InputError
from prosolve.files import Location, check_characters
from prosolve.lp.audit import audit
from prosolve.lp.nl4opt.records import Formulation, parse_record
from prosolve.lp.program import Kind, Program
from prosolve.lp.reading import Reading
from prosolve.lp.result import Result
from prosolve.lp.rivals import changes_answer
from prosolve.lp.solver import ANSWERS, Solution, Status, solve_program
from prosolve.lp.text.layout import plain_spacing
from prosolve.lp.text.numerals import Numeral, find_numerals
from prosolve.runtime.folder import load_manifest, locate

if TYPE_CHECKING:
    from prosolve.lp.readers.pointer.reader import PointerReader

MAX_CHARACTERS = 20_000
_MAY_BE_ALGEBRA = re.compile(r"[<>=≤≥≦≧⩽⩾]|\\[lg]e|subject to|s\.t\.", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"(?:\d,?){100}")


def solve(
    problem: str | Program,
    *,
    best_guess: bool = False,
    integer: bool | None = None,
    table: Location | None = None,
    model: Location | None = None,
    llm: str | None = None,
) -> Result:
    """Reads a problem in English or algebra, checks the reading, and solves it.

    `best_guess` solves a doubtful reading too. `integer` makes all variables whole (True) or
    continuous (False). `table` is a CSV or Excel file with the problem's data. `model` is a folder
    from `prosolve lp train`. `llm` names a model on an OpenAI-compatible server; without it,
    nothing leaves the machine. Raises `InputError` for empty, binary or oversized input.
    """
    if isinstance(problem, Program):
        return _answer("", Reading(problem), best_guess, integer)
    text = problem
    if table is not None:
        from prosolve.lp.tables import read_table

        text = f"{text.rstrip()}\n\n{read_table(Path(table))}"
    again = partial(solve, best_guess=best_guess, integer=integer, model=model, llm=llm)
    return replace(_answer(text, _read(text, model, llm), best_guess, integer), read_again=again)


def _answer(text: str, reading: Reading, best_guess: bool, integer: bool | None) -> Result:
    def as_asked(program: Program) -> Program:
        kind = Kind.INTEGER if integer else Kind.CONTINUOUS
        return program if integer is None else program.with_kind(kind)

    program, doubts = reading.program and as_asked(reading.program), reading.doubts
    solution = Solution(Status.UNSURE)
    if program and (best_guess or not doubts):
        known = reading.solution if integer is None else None
        solution = known if known and known.status in ANSWERS else solve_program(program)
        rivals = reading.rivals + (reading.rival_kinds if integer is None else ())
        doubts += tuple(
            doubt for doubt, rival in rivals if changes_answer(as_asked(rival), solution)
        )
    if doubts and not best_guess:
        solution = Solution(Status.UNSURE)
    return Result(
        solution.status,
        solution.objective,
        solution.values,
        program,
        doubts,
        text,
        reading.set_aside,
        reading.confidence,
    )


def formulate(record: dict[str, Any], *, model: Location | None = None) -> Formulation:
    """The canonical rows of an NL4Opt record, from its text, spans and variable order."""
    parsed = parse_record(record, labelled=False)
    _check_text(parsed.text)
    return load_reader(model).formulate(parsed)


def load_reader(model: Location | None) -> "PointerReader":
    return _reader(*locate(model, "lp"))


@lru_cache(maxsize=2)
def _reader(folder: Path, written_at: int) -> "PointerReader":
    from prosolve.lp.readers.pointer.reader import PointerReader

    manifest = load_manifest(folder, "lp")
    if manifest.method != "pointer":
        raise InputError(f"{folder} was trained by the unknown method '{manifest.method}'")
    return PointerReader(folder, manifest.least_confidence)


def _check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the text has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}: give one "
            "problem at a time"
        )
    check_characters(text)
    if not plain_spacing(text).strip():
        raise InputError("the text is empty")
    if _LONG_NUMBER.search(text):
        raise InputError("a number has 100 digits or more, and the limit is 99")


def _read(original: str, model: Location | None, llm: str | None) -> Reading:
    _check_text(original)
    text = plain_spacing(original)
    numerals = find_numerals(text)
    typed = _read_algebra(text, numerals) if _MAY_BE_ALGEBRA.search(text) else None
    # Prose that only quotes some algebra leaves many numbers over.
    if typed and len(typed.doubts) <= _size(typed):
        return typed
    if llm:
        from prosolve.lp.readers.llm import read_with_llm

        return read_with_llm(text, numerals, llm)
    return load_reader(model).read(text, numerals)


def read_typed(algebra: str) -> Program:
    """For a text that must be algebra. Any doubt about it is an `InputError`."""
    _check_text(algebra)
    text = plain_spacing(algebra)
    reading = _read_algebra(text, find_numerals(text))
    if reading and reading.doubts:
        raise InputError(reading.doubts[0].message)
    if not reading or not reading.program:
        raise InputError("it is not algebra such as 'maximize 3x + 2y subject to x + y <= 4'")
    return reading.program


def _read_algebra(text: str, numerals: list[Numeral]) -> Reading | None:
    from prosolve.lp.readers.typed.reader import read_algebra

    reading = read_algebra(text)
    return reading and audit(text, numerals, reading)


def _size(reading: Reading) -> int:
    return 2 + 2 * len(reading.program.constraints) if reading.program else len(reading.doubts)
