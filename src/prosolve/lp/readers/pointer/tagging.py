"""From the encoder's token tags to spans."""

from dataclasses import dataclass

import numpy as np

from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, log_softmax
from prosolve.lp.readers.pointer.outputs import Tag
from prosolve.lp.readers.pointer.tokens import Tokens
from prosolve.runtime.onnx import Floats

_POSSIBLE_CUE = 0.03
_POSSIBLE_MENTION = 0.05


@dataclass(frozen=True, slots=True)
class Tagged:
    mentions: dict[Span, float]
    """Each possible mention, with its chance of being one."""
    cues: list[Span]
    goal: Span
    choices: list[Choice]


def find_spans(text: str, tokens: Tokens, tag_scores: Floats) -> Tagged:
    chances = np.exp(log_softmax(tag_scores))
    chances[[0, -1]] = 0
    cues, choices = [], []
    for first, last in _runs((chances[:, Tag.CUE] > _POSSIBLE_CUE).tolist()):
        span = Span(int(tokens.starts[first]), int(tokens.ends[last]))
        chance = float(chances[first : last + 1, Tag.CUE].max())
        choices.append(Choice("whether {} states a constraint", span, max(chance, 1 - chance)))
        if chance > 0.5:
            cues.append(span)
    goal = int(chances[:, Tag.GOAL].argmax())
    goal_span = _whole_word(text, Span(int(tokens.starts[goal]), int(tokens.ends[goal])))
    return Tagged(_mentions(text, tokens, chances), cues, goal_span, choices)


def _runs(flags: list[bool]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for position, flag in enumerate(flags):
        if flag and runs and runs[-1][1] == position - 1:
            runs[-1] = runs[-1][0], position
        elif flag:
            runs.append((position, position))
    return runs


def _mentions(text: str, tokens: Tokens, chances: Floats) -> dict[Span, float]:
    """The likely mentions, and the faint ones that touch none of those."""
    likely = _mentions_above(0.5, text, tokens, chances)
    faint = _mentions_above(_POSSIBLE_MENTION, text, tokens, chances)
    return likely | {
        span: chance
        for span, chance in faint.items()
        if chance <= 0.5 and not any(map(span.overlaps, likely))
    }


def _mentions_above(
    threshold: float, text: str, tokens: Tokens, chances: Floats
) -> dict[Span, float]:
    opening, inside = chances[:, Tag.MENTION_START], chances[:, Tag.MENTION_INSIDE]
    mentions: dict[Span, float] = {}
    previous, last = -1, Span(0, 0)
    for position in np.flatnonzero(opening + inside > threshold).tolist():
        span = _whole_word(text, Span(int(tokens.starts[position]), int(tokens.ends[position])))
        chance = float(opening[position] + inside[position])
        continues = position == previous + 1 and inside[position] > opening[position]
        if mentions and (continues or span.start < last.end):
            span, chance = Span(last.start, span.end), max(chance, mentions.pop(last))
        elif mentions and text[last.end : span.start] == " $" and text[span.start].isalpha():
            del mentions[last]  # In "project $X$", the symbol is the name.
        mentions[span] = chance
        previous, last = position, span
    return {
        span: chance for span, chance in mentions.items() if any(map(str.isalnum, span.of(text)))
    }


def _whole_word(text: str, span: Span) -> Span:
    start, end = span
    while text[start : start + 1].isalpha() and text[max(0, start - 1) : start].isalpha():
        start -= 1
    while text[end - 1 : end].isalpha() and text[end : end + 1].isalpha():
        end += 1
    return Span(start, end)
