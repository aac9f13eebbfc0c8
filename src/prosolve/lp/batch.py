"""Answering lines of JSON one by one, so that a bad line spoils only itself."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from prosolve.errors import InputError, ProsolveError
from prosolve.files import Location, json_lines
from prosolve.lp.api import formulate
from prosolve.lp.nl4opt.records import is_record
from prosolve.lp.reading import Doubt
from prosolve.lp.result import Result
from prosolve.lp.solver import Status


def solve_lines(text: str, solver: Callable[[str], Result]) -> Iterator[tuple[Any, Result]]:
    """The id and result of each `{"id", "text"}` or NL4Opt record. The default id is the line's."""
    for number, line in json_lines(text):
        identifier = identify(line, number)
        try:
            yield identifier, solver(_text_of(line))
        except ProsolveError as error:
            yield identifier, failure(f"line {number}: {error}")


def formulate_lines(text: str, model: Location | None) -> Iterator[dict[str, Any]]:
    for number, line in json_lines(text):
        try:
            if isinstance(line, InputError):
                raise line
            fields = asdict(formulate(line, model=model))
        except InputError as error:
            message = f"line {number}: {error}"
            fields = {"objective": [], "constraints": [], "status": "error", "error": message}
        yield {"id": identify(line, number), **fields}


def failure(message: str) -> Result:
    return Result(Status.ERROR, doubts=(Doubt(message, 0, 0),))


def identify(line: object, number: int) -> Any:
    if not isinstance(line, dict):
        return number
    return next(iter(line)) if is_record(line) else line.get("id", number)


def _text_of(line: Any) -> str:
    if isinstance(line, InputError):
        raise line
    if is_record(line):
        text = next(iter(line.values()))["document"]
    else:
        text = line.get("text") if isinstance(line, dict) else None
    if not isinstance(text, str):
        raise InputError('expected an object with a string under "text"')
    return text
