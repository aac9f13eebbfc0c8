"""A multiple-choice question, and an answer to one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from prosolve.errors import InputError
from prosolve.files import check_characters

MAX_CHARACTERS = 20_000
MAX_OPTIONS = 100
_NONE_OF_ABOVE = re.compile(r"none of (?:the )?(?:above|these)\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    choices: tuple[str, ...]
    answer: int | None = None
    """The right option's position, from 0."""
    id: Any = None
    group: str = ""
    """Questions of one group are versions of one puzzle, and are never split between folds."""
    variant: str = ""
    """BRAINTEASER's "ori" (original), "sem" (reworded) or "con" (in a new context)."""

    def is_right(self, index: int | None) -> bool:
        """An option may stand twice, and is then right in both places."""
        if index is None or self.answer is None:
            return False
        return self.choices[index] == self.choices[self.answer]


@dataclass(frozen=True, slots=True)
class Answer:
    answer: str
    index: int
    probabilities: list[float] | None = None
    explanation: str | None = None


def new_question(text: object, choices: object) -> Question:
    """A checked question, with plain spacing: stray spaces can give the right option away."""
    if not isinstance(text, str) or not (text := tidy(text)):
        raise InputError("the question is missing")
    if isinstance(choices, str) or not isinstance(choices, Sequence):
        raise InputError('expected a list of options, as "choices"')
    if not 2 <= len(choices) <= MAX_OPTIONS:
        raise InputError(f"a question needs 2 to {MAX_OPTIONS} options, not {len(choices)}")
    options = tuple(tidy(str(c)) if isinstance(c, str | int | float) else "" for c in choices)
    if "" in options:
        raise InputError(f"option {options.index('') + 1} has no text")
    if (size := len(text) + sum(map(len, options))) > MAX_CHARACTERS:
        raise InputError(
            f"the question and its options have {size:,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}: shorten them"
        )
    check_characters(" ".join((text, *options)))
    return Question(text, options)


def tidy(text: str) -> str:
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


def is_none_of_above(option: str) -> bool:
    return bool(_NONE_OF_ABOVE.fullmatch(option))
