"""What the columns of a question set may be called, and a row read by them."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from prosolve.errors import InputError
from prosolve.puzzle.question import Question, new_question, tidy

_QUESTION = ("question", "questiontext", "stem", "prompt", "riddle", "puzzle", "text", "q")
_OPTION_LIST = ("choices", "options", "choicelist", "answers")
_OPTION = re.compile(r"(?:option|choice|answer|opt|ans|alternative)(?:(\d+)|([a-z]))|(\d+)|([a-z])")
_DISTRACTOR = re.compile(r"(?:distractor|wrong|incorrect)(?:answer|option)?(?:\d+|[a-z]|unsure)?")
_ANSWER = re.compile(
    r"(?:correct|right|gold)?(?:answer|option|choice|ans)?"
    r"(?:key|label|letter|text|index|idx|number)?|solution|target"
)
_NOT_ANSWERS = ("", "text", "number")


@dataclass(frozen=True, slots=True)
class Entry:
    question: Question
    answers: dict[str, Any]
    """What each column that may hold the answer says, by its plain name."""


def plain_name(column: str) -> str:
    return re.sub(r"[\W_]+", "", column.casefold())


def is_heading(cells: Iterable[str]) -> bool:
    names = set(map(plain_name, cells))
    has_options = any(
        name in _OPTION_LIST or _OPTION.fullmatch(name) or _DISTRACTOR.fullmatch(name)
        for name in names - {"q"}
    )
    return (has_options and not names.isdisjoint(_QUESTION)) or "sent1" in names


def read_entry(fields: dict[str, Any], default_id: Any) -> Entry:
    named = {plain_name(column): value for column, value in fields.items()}
    if len(named) < len(fields):
        raise InputError("two columns have the same name")
    text = next((named.pop(name) for name in _QUESTION if name in named), None)
    answers = {
        name: value
        for name, value in named.items()
        if name not in _NOT_ANSWERS and _ANSWER.fullmatch(name) and _is_filled(value)
    }
    listed = next((named[name] for name in _OPTION_LIST if name in named), None)
    if listed is not None:
        choices = _as_list(listed)
    elif wrong := [v for name, v in named.items() if _DISTRACTOR.fullmatch(name)]:
        if len(answers) != 1:
            raise InputError("beside wrong options, one column must hold the right one's text")
        (right,) = answers.values()
        # Sorted, so that the right option is not always the first.
        choices = sorted(map(str, [right, *filter(_is_filled, wrong)]), key=tidy)
        answers = {"answertext": right}
    else:
        choices = _option_columns(named)
    question = new_question(text, choices)
    identifier = named["id"] if _is_filled(named.get("id")) else default_id
    group = tidy(str(named["group"])) if _is_filled(named.get("group")) else ""
    return Entry(replace(question, id=identifier, group=group), answers)


def _is_filled(value: Any) -> bool:
    return value is not None and tidy(str(value)) != ""


def _as_list(listed: Any) -> Any:
    """Options come as a list, by their labels, or in one cell as JSON or between bars."""
    if isinstance(listed, str):
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(listed), list):
                return parsed
        if "|" not in listed:
            raise InputError("options in one cell must be a JSON list, or have | between them")
        return listed.split("|")
    if isinstance(listed, dict):
        return listed["text"] if "text" in listed else _option_columns(listed)
    if isinstance(listed, list):
        return [option.get("text") if isinstance(option, dict) else option for option in listed]
    return listed


def _option_columns(named: dict[str, Any]) -> list[Any]:
    """In the order of their letters or numbers. Spare columns may be empty, but only at the end."""
    by_position: dict[int, Any] = {}
    for name, value in named.items():
        if match := _OPTION.fullmatch(plain_name(name)):
            number, letter = match[1] or match[3], match[2] or match[4]
            position = int(number[:9]) if number else ord(letter) - ord("a") + 1
            if position in by_position:
                raise InputError(f"two columns hold option {number or letter.upper()}")
            by_position[position] = value
    positions = sorted(by_position)
    if positions and positions != list(range(min(positions[0], 1), positions[-1] + 1)):
        raise InputError("the columns of options skip a letter or a number")
    choices = [by_position[position] for position in positions]
    while choices and not _is_filled(choices[-1]):
        choices.pop()
    return choices
