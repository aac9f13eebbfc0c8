"""Reading users' files as text."""

from pathlib import Path

from prosolve.errors import InputError


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def decode(data: bytes, name: str) -> str:
    # Importing bs4 would take a fifth of a whole run, and ASCII needs no decoding.
    if data.isascii():
        text = data.decode("ascii")
    else:
        from bs4.dammit import UnicodeDammit

        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{name} is a binary file, not text")
    return text
