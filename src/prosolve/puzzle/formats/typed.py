"""One question as a person types it: its text, then options under letters or numbers."""

import re

from prosolve.errors import InputError
from prosolve.puzzle.formats.record import Record
from prosolve.puzzle.formats.spreadsheets import NO_HEADING

_LABELS = r"(?<!\S)\(?([A-Za-z]|\d{1,2})\)\s+", r"(?m)^[ \t]*([A-Za-z]|\d{1,2})[.:]\s+"


def typed_records(text: str) -> list[Record]:
    for pattern in _LABELS:
        question, *rest = re.split(pattern, text)
        labels, choices = rest[::2], rest[1::2]
        numbers = [int(label) if label.isdigit() else ord(label.lower()) - 96 for label in labels]
        if not question.strip() and len(numbers) > 2 and numbers[1] == 1:  # Its own number.
            question, numbers = choices.pop(0), numbers[1:]
        if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)):
            if "\n" in choices[-1].strip():
                raise InputError("text follows the last option: give one question and its options")
            return [Record(1, {"question": question, "choices": choices})]
    raise InputError(
        f"it is not lines of JSON or one question with options A), B) and so on, and {NO_HEADING}"
    )
