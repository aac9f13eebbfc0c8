"""Put the parts of a problem in an order, and join them into one text."""

import re
from dataclasses import dataclass, field

from prosolve.training.lp.generator.english import capitalise, fix_articles
from prosolve.training.lp.generator.objective import Goal
from prosolve.training.lp.generator.scene import Scene

# Neighbours that would be read as one number: "plant 2 3/4 hours", "10 hours. 3 minutes".
_RUN_TOGETHER = re.compile(r"(\d\|[a-z]\] (?=\[\d/))|(hours?\.\s(?=\[[^]]*\] minute))")


@dataclass
class Draft:
    """A problem's clauses, without capitals or full stops. Tables and lists end in a newline."""

    fields: str
    goal: Goal
    opening: list[str]
    facts: list[list[str]]
    statements: list[str]
    asides: list[str] = field(default_factory=list)


def lay_out(scene: Scene, draft: Draft) -> str:
    rng = scene.rng
    statements = _statement_runs(scene, scene.shuffled(draft.statements))
    order = rng.random()
    if order < 0.62:
        body = draft.facts + statements
    elif order < 0.72:
        body = statements + draft.facts
    else:
        body = scene.shuffled(draft.facts + statements)
    asides = draft.asides + draft.goal.notes
    if scene.chance(0.25):
        asides.append(_distractor(scene))
    for aside in asides:
        body.insert(rng.randint(len(body) // 2 * scene.chance(0.6), len(body)), [aside])
    runs, place = [draft.opening, *body], rng.random()
    if place < 0.68:
        runs.append([draft.goal.say(scene, "objective.last")])
    else:
        position = 0 if place < 0.72 else 1 if place < 0.86 else rng.randint(1, len(runs))
        runs.insert(
            position, [draft.goal.say(scene, "objective.early" if position else "objective.first")]
        )
        if scene.chance(0.7):
            runs.append([scene.say("closing", draft.goal.slots)])
    text = fix_articles(_paragraphs(scene, runs))
    text = _RUN_TOGETHER.sub(lambda found: found[0] + ("just " if found[1] else "Also, "), text)
    return f"=== {draft.fields}\n{text}\n"


def _statement_runs(scene: Scene, clauses: list[str]) -> list[list[str]]:
    if len(clauses) > 2 and scene.chance(0.12):
        bullet = scene.rng.choice(("- ", "* ", "{}. ", "{}) ", "({}) "))
        stop = scene.rng.choice((".", ".", ""))
        lines = [bullet.format(n) + capitalise(text) + stop for n, text in enumerate(clauses, 1)]
        return [["\n".join([scene.say("rules.heading"), *lines, ""])]]
    runs: list[list[str]] = []
    while clauses:
        text, draw = clauses.pop(), scene.rng.random()
        if draw < 0.2 and clauses:
            text += scene.say("conjunction") + clauses.pop()
        elif draw < 0.36:
            text = scene.say("reasoned", clause=text)
        elif draw < 0.5 and runs:
            text = scene.say("connected", clause=text)
        runs.append([text])
    return runs


def _distractor(scene: Scene) -> str:
    rng = scene.rng
    return scene.say(
        "distractor",
        few=scene.numerals.small(rng.randint(2, 9)),
        dozens=str(rng.randint(11, 95)),
        hundreds=scene.numerals.figure(rng.randint(3, 90) * 50),
        year=str(rng.randint(1950, 2024)),
        currency=scene.currency,
        item=rng.choice(scene.items).slots if scene.items else None,
    )


def _paragraphs(scene: Scene, runs: list[list[str]]) -> str:
    breaks, newline = scene.rng.choice((0, 0, 0, 0.25, 0.5, 1)), scene.rng.choice(("\n", "\n\n"))
    text = ""
    for run in runs:
        for sentence in run:
            text += capitalise(sentence)
            if not sentence.endswith("\n"):
                text += " " if sentence.endswith("?") else ". "
        if scene.chance(breaks):
            text = text.rstrip() + newline
    return text.rstrip()
