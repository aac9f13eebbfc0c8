"""Reading users' files as text and as lines of JSON."""

import json
import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from bs4.dammit import UnicodeDammit

from prosolve.errors import InputError

Location = str | PathLike[str]

MAX_BATCH_BYTES = 200_000_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")


def decode(data: bytes) -> str:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def check_not_binary(text: str, name: str) -> None:
    if _CONTROL.search(text):
        raise InputError(f"{name} is binary data, not text")


def check_characters(text: str) -> None:
    """For text that did not come from a file, and so was never decoded."""
    check_not_binary(text, "the input")
    if re.search(r"[\ud800-\udfff]", text):
        raise InputError("the text holds half of a Unicode character: save it as UTF-8")


def read_text(path: Path) -> str:
    text = decode(path.read_bytes())
    check_not_binary(text, str(path))
    return text


def write_whole(path: Path, data: bytes) -> None:
    """Written beside its place and then moved, so that a failure leaves no half of a file."""
    import tempfile

    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}")
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        (Path(scratch) / path.name).write_bytes(data)
        (Path(scratch) / path.name).replace(path)


def json_lines(text: str) -> Iterator[tuple[int, Any]]:
    """Each line's number and value. A line that is not JSON gives an `InputError` as its value."""
    # Not `splitlines`: it also splits at characters that JSON allows inside strings.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            try:
                yield number, json.loads(line.lstrip("\ufeff"), parse_constant=str)
            except (ValueError, RecursionError) as error:
                yield number, InputError(f"not JSON: {getattr(error, 'msg', 'too large')}")
