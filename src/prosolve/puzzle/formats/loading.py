"""From a file of any format to its questions."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import MAX_BATCH_BYTES, Location, json_lines, read_text
from prosolve.puzzle.formats import brainteaser, public, spreadsheets
from prosolve.puzzle.formats.answers import resolve_answers
from prosolve.puzzle.formats.columns import Entry, read_entry
from prosolve.puzzle.formats.record import Record
from prosolve.puzzle.formats.typed import typed_records
from prosolve.puzzle.question import Question
from prosolve.workbooks import is_workbook

_VARIANTS = {"": "ori", "_SR": "sem", "_CR": "con"}
_RECONSTRUCTED = re.compile(r"_[SC]R$")


@dataclass(frozen=True, slots=True)
class BadRow:
    id: Any
    message: str


def load_questions(path: Location) -> list[Question]:
    """The questions with their answers and groups. A bad row is an error that names its line."""
    records, entries = _records(Path(path)), []
    for record in records:
        try:
            entries.append(_entry(record))
        except InputError as error:
            raise InputError(f"{path}, {record.place}: {error}") from None
    if not entries:
        raise InputError(f"{path} has no questions")
    try:
        answers = resolve_answers(entries, [record.place for record in records])
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    pairs = zip(entries, answers, strict=True)
    return _grouped([replace(entry.question, answer=answer) for entry, answer in pairs])


def read_rows(path: Location) -> Iterator[Question | BadRow]:
    """The questions without their answers, and the rows that are no question."""
    return _rows(_records(Path(path)))


def parse_rows(text: str, *, is_json: bool = False) -> Iterator[Question | BadRow]:
    return _rows(_text_records(text, is_json))


def _rows(records: list[Record]) -> Iterator[Question | BadRow]:
    if not records:
        raise InputError("the input has no questions")
    for record in records:
        try:
            yield _entry(record).question
        except InputError as error:
            own = record.fields if isinstance(record.fields, dict) else {}
            yield BadRow(own.get("id", record.number), f"{record.place}: {error}")


def _records(path: Path) -> list[Record]:
    if brainteaser.is_brainteaser(path):
        return brainteaser.records(path)
    if (size := path.stat().st_size) > MAX_BATCH_BYTES:
        raise InputError(
            f"{path} has {size:,} bytes and the limit is {MAX_BATCH_BYTES:,}: split it"
        )
    if is_workbook(path):
        return spreadsheets.workbook_records(path)
    text = read_text(path)
    try:
        records = _text_records(text, path.suffix.lower() in (".jsonl", ".ndjson"))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return public.with_labels_beside(path, records)


def _text_records(text: str, is_json: bool) -> list[Record]:
    text = re.sub(r"\A\s*```\w*(?=\s)|(?<=\n)```\s*\Z", "", text)  # Pasted from a chat.
    if not text.strip():
        raise InputError("the input is empty")
    if re.match(r'\s*[\[{]\s*["{]', text):
        with suppress(ValueError, RecursionError):
            whole = json.loads(text, parse_constant=str)
            listed = whole if isinstance(whole, list) else [whole]
            return [Record(number, fields) for number, fields in enumerate(listed, 1)]
    if is_json or re.search(r'^\s*\{\s*"', text, re.MULTILINE):
        return [Record(number, fields) for number, fields in json_lines(text)]
    rows = spreadsheets.csv_records(text)
    return typed_records(text) if rows is None else rows


def _entry(record: Record) -> Entry:
    if isinstance(record.fields, InputError):
        raise record.fields
    if not isinstance(record.fields, dict):
        raise InputError('expected an object with "question" and "choices"')
    default_id = f"{record.sheet}:{record.number}" if record.sheet else record.number
    return read_entry(public.converted(record.fields), default_id)


def _grouped(questions: list[Question]) -> list[Question]:
    """Ids that end as BRAINTEASER's do give groups and variants. Other questions stand alone."""
    if not any(_RECONSTRUCTED.search(str(question.id)) for question in questions):
        return [replace(q, group=q.group or f"#{n}") for n, q in enumerate(questions, 1)]
    stems = [_RECONSTRUCTED.sub("", str(question.id)) for question in questions]
    return [
        replace(q, group=q.group or stem, variant=_VARIANTS[str(q.id).removeprefix(stem)])
        for q, stem in zip(questions, stems, strict=True)
    ]
