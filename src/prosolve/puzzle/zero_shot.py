"""Asking an LLM for the option and its reasons."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from prosolve.errors import InputError
from prosolve.puzzle.question import Answer, Question
from prosolve.runtime.chat import ask

_PROMPT = """\
Work out this riddle step by step, and choose one option.

{question}
{options}

End with one JSON object, in this form:
{{"option_number": <the number alone>, "explanation": "<why that option is right>"}}"""


def ask_llm(model: str, question: Question) -> Answer:
    """Raises `InputError` for a reply that names no one option, and never guesses."""
    options = "\n".join(f"{n}) {choice}" for n, choice in enumerate(question.choices, 1))
    prompt = _PROMPT.format(question=question.text, options=options)
    verdicts = list(_verdicts(ask(model, [{"role": "user", "content": prompt}])))
    named = {str(verdict["option_number"]).strip() for verdict in verdicts}
    numbers = [str(n) for n in range(1, len(question.choices) + 1)]
    if len(named) != 1 or not named <= set(numbers):
        raise InputError(f"the LLM's reply does not name one option from 1 to {numbers[-1]}")
    index = numbers.index(named.pop())
    explanation = verdicts[-1].get("explanation")
    return Answer(question.choices[index], index, None, str(explanation) if explanation else None)


def _verdicts(reply: str) -> Iterator[dict[str, Any]]:
    """The JSON objects that name an option, wherever they stand in the prose."""
    reply = reply.rpartition("</think>")[2]
    for opening in re.finditer(r'\{\s*"', reply):
        with suppress(ValueError, RecursionError):
            found, _ = json.JSONDecoder(strict=False).raw_decode(reply, opening.start())
            if "option_number" in found:
                yield found
