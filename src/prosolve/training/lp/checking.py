"""Checking marked problems: each must parse, solve, and differ from the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from prosolve.errors import InputError
from prosolve.files import read_text
from prosolve.lp.graph.builder import build_program
from prosolve.lp.solver import solve_program
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.example import Example
from prosolve.training.lp.marks import marks_files, try_problems

NEAR_DUPLICATE = 0.6
"""The share of masked word 4-grams (Jaccard) from which two problems count as one."""


def check_files(paths: Iterable[Path]) -> tuple[dict[str, Example], list[str]]:
    """The problems that parse, by their place, and a line for each fault."""
    examples, faults = {}, []
    for path in marks_files(paths):
        for outcome in try_problems(read_text(path)):
            if isinstance(outcome, InputError):
                faults.append(f"{path}, {outcome}")
                continue
            place = f"{path}, line {outcome.line}"
            examples[place] = outcome
            if fault := _solving_fault(outcome):
                faults.append(f"{place} ({outcome.domain}): {fault}")
    faults += (f"{late}: nearly the same as {early}" for early, late in near_duplicates(examples))
    return examples, faults


def _solving_fault(example: Example) -> str | None:
    if example.graph is None:
        return None
    program = build_program(example.text, example.graph)
    if any(not row.terms for row in program.rows):
        return "a statement has no variable in it"
    status = solve_program(program).status
    if status != example.status:
        return f"is {status}, not {example.status}: {' '.join(str(program).split())}"
    return None


def near_duplicates(examples: dict[str, Example]) -> Iterator[tuple[str, str]]:
    """Pairs of problems that say the same once numbers and nouns are masked."""
    holders: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    sizes = {}
    for place, example in examples.items():
        words = _masked_words(example)
        grams = set(zip(words, words[1:], words[2:], words[3:], strict=False))
        sizes[place] = len(grams)
        shared = Counter(other for gram in grams for other in holders[gram])
        for other, count in shared.most_common(3):
            if count / (sizes[place] + sizes[other] - count) >= NEAR_DUPLICATE:
                yield other, place
        for gram in grams:
            holders[gram].append(place)


def _masked_words(example: Example) -> list[str]:
    """Nouns are the items' words, and those that follow a number, an article or "of"."""
    text = example.text.lower()
    for numeral in reversed(find_numerals(text)):
        text = f"{text[: numeral.span.start]} 0 {text[numeral.span.end :]}"
    nouns = set(re.findall(r"(?=\b(?:0|an?|the|of)\s+([a-z]{4,}))", text))
    for item in example.graph.items.values() if example.graph else ():
        for mention in item.mentions:
            nouns.update(re.findall(r"[a-z]{2,}", mention.of(example.text).lower()))
    masked = " ".join("_" if word in nouns else word for word in re.findall(r"\w+", text))
    return re.sub(r"_( _)+", "_", masked).split()
