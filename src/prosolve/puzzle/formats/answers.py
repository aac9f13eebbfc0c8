"""Working out what an answer column means: the option's text, its letter or its number.

"2" may be any of three options, so the whole column decides. A way of reading it holds only if it
fits every row, and two ways that both hold must agree.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from prosolve.errors import InputError
from prosolve.puzzle.formats.columns import Entry
from prosolve.puzzle.question import tidy

_LABEL = re.compile(
    r"(?:option |choice |answer )?\(?([a-z]|\d{1,3})(?:\.0+|[.):])?(?: (.+))?", re.I
)
_Way = Callable[[str, Sequence[str]], int | None]


def resolve_answers(entries: Sequence[Entry], places: Sequence[str]) -> list[int]:
    """The position of each right option. An error starts with the place of a row."""
    fits = [_fits(entry) for entry in entries]
    names = dict.fromkeys(name for own in fits for name in own)
    columns = {name: [own[name] for own in fits if name in own] for name in names}
    # Beside a true answer column, a "label" may be a topic and an "index" a running number.
    likely = {name: rows for name, rows in columns.items() if 2 * sum(map(bool, rows)) > len(rows)}
    ways = {name: _ways(rows) for name, rows in (likely or columns).items()}
    for entry, place, own in zip(entries, places, fits, strict=True):
        if not own.keys() & ways.keys():
            raise InputError(f'{place}: the right answer is missing: give it as "answer"')
        if unfit := [entry.answers[name] for name in ways if own.get(name) == {}]:
            raise InputError(f"{place}: the answer {str(unfit[0])[:40]!r} is none of its options")
    answers = []
    for entry, place, own in zip(entries, places, fits, strict=True):
        said = {name: entry.answers[name] for name in own if name in ways}
        meant = set.intersection(
            *({at for way, at in own[name].items() if way in ways[name]} for name in said)
        )
        options = sorted({entry.question.choices[at] for at in meant})
        if len(options) != 1:
            raise InputError(f"{place}: {_confusion(list(said.values()), options)}")
        answers.append(min(meant))
    return answers


def _ways(rows: list[dict[str, int]]) -> set[str]:
    """The ways that fit every row. Failing those, each row may be written in its own way."""
    if fitting := set.intersection(*(set(row) for row in rows)):
        return fitting
    numbered = [set(row) for row in rows if row and not row.keys() & {"text", "letter"}]
    return {"text", "letter"} | (set.intersection(*numbered) if numbered else set())


def _confusion(values: list[Any], options: list[str]) -> str:
    said = " and ".join(repr(str(value)[:40]) for value in values)
    if options:
        fault = f"the answer {said} may mean {' or '.join(repr(o[:40]) for o in options)}"
    elif len(values) > 1:
        return f"the answers {said} name different options: keep one column"
    else:
        fault = f"some answers count from 0 and some from 1, so {said} is unclear"
    return (
        f"{fault}: name the column answer_text, answer_letter, answer_number (from 1) or "
        "answer_index (from 0)"
    )


def _fits(entry: Entry) -> dict[str, dict[str, int]]:
    """For each column, the option that each way of reading it gives."""
    choices = entry.question.choices
    return {
        column: {
            name: at
            for name in _ways_of(column)
            if (at := _WAYS[name](tidy(str(value)), choices)) is not None and 0 <= at < len(choices)
        }
        for column, value in entry.answers.items()
    }


def _ways_of(column: str) -> Sequence[str]:
    """The end of a column's name may say how to read it."""
    endings = {"text": "text", "letter": "letter", "number": "from 1"}
    endings |= {"index": "from 0", "idx": "from 0"}
    return [way for ending, way in endings.items() if column.endswith(ending)] or list(_WAYS)


def _by_text(said: str, choices: Sequence[str]) -> int | None:
    if said in choices:
        return choices.index(said)
    loose = [at for at, choice in enumerate(choices) if _loose(choice) == _loose(said)]
    return loose[0] if len({choices[at] for at in loose}) == 1 else None


def _loose(text: str) -> str:
    return text.casefold().rstrip(".")


def _by_label(first: str) -> _Way:
    """Reads "b", "(B)", "2." or "B) its text", counting from `first`."""

    def position(said: str, choices: Sequence[str]) -> int | None:
        match = _LABEL.fullmatch(said)
        if not match or match[1].isdigit() != first.isdigit():
            return None
        at = int(match[1]) - int(first) if first.isdigit() else ord(match[1].lower()) - ord(first)
        return at if match[2] is None or _by_text(match[2], choices) == at else None

    return position


_WAYS: dict[str, _Way] = {
    "text": _by_text,
    "letter": _by_label("a"),
    "from 0": _by_label("0"),
    "from 1": _by_label("1"),
}
