"""Choose the items of a problem, with their names, short forms and symbols."""

from prosolve.training.lp.generator.english import looks_plural, mark, plural
from prosolve.training.lp.generator.grammar import Slots
from prosolve.training.lp.generator.lexicon import Theme, words
from prosolve.training.lp.generator.numerals import in_words
from prosolve.training.lp.generator.scene import Item, Scene

LETTERS = "abcdefghijkl"
_PREPOSITIONS = {"stuff": "of", "site": "at", "cash": "in", "target": "for", "choice": "of"}

# A full name, and the shorter one that later mentions may use.
Name = tuple[str, str | None]


def add_items(scene: Scene, theme: Theme, count: int) -> None:
    rng = scene.rng
    measure = "dollar" if theme.form == "cash" else rng.choice(theme.measures or ("",))
    bulk = theme.form == "stuff" and measure not in words("counted_measures") and scene.chance(0.5)
    uncounted = bulk or theme.form == "cash"
    group = rng.choice(theme.groups)
    scene.slots |= {
        "form": theme.form,
        "measure": measure or None,
        "measures": plural(measure) if measure else None,
        "prep": _PREPOSITIONS.get(theme.form),
        "discrete": not measure or measure in words("counted_measures"),
        "intensive": theme.form in ("cash", "choice"),
        "bulk": bulk,
        "much": "much" if uncounted else "many",
        "less": "less" if uncounted else "fewer",
        "group": group,
        "groups": plural(group),
        "how_many": in_words(count) if scene.chance(0.8) else str(count),
        "pair": count == 2,
    }
    names = _names(scene, theme, count)
    symbols = _symbols(scene, count) if scene.chance(0.14) and theme.form != "choice" else []
    if symbols and theme.form == "target" and names[0][1]:
        symbols = []
    latex = scene.chance(0.35) and (bool(symbols) or theme.form == "target")
    if latex:
        scene.currency = "\\$"
    scene.slots["symbolic"] = bool(symbols)
    scale = rng.choice((500, 1000, 5000) if theme.form == "cash" else (1, 2, 5, 5, 10, 10, 50))
    for index, (full, short) in enumerate(names):
        letter = LETTERS[index]
        slots = scene.slots | _mentions(theme, letter, full, short, latex)
        if symbols:
            slots["symbol"] = _symbol(symbols[index], letter, latex)
        scene.items.append(Item(letter, rng.randint(3, 16) * scale, slots))


def codes(scene: Scene, count: int) -> list[str]:
    runs = [run.split() for run in words("codes") if run.count(" ") + 1 >= count]
    return scene.rng.choice(runs)[:count]


def _names(scene: Scene, theme: Theme, count: int) -> list[Name]:
    rng, style = scene.rng, scene.rng.random()
    coded = 0.75 if theme.form == "target" else 0.22
    if style < coded or count > len(theme.nouns):
        if theme.form == "count" and (count > len(theme.nouns) or scene.chance(0.6)):
            noun, head = _shared_noun(scene, theme), rng.choice(words("sorts"))
            return [(f"{head} {code} {noun}", f"{head} {code}") for code in codes(scene, count)]
        if theme.heads:
            head, cut = rng.choice(theme.heads), theme.form == "target" or scene.chance(0.4)
            head = head.title() if scene.chance(0.4) else head
            run = codes(scene, count)
            if theme.form == "target" and count <= 4 and scene.chance(0.6):
                run = rng.choice(("X Y Z W", "X Y Z W", "X1 X2 X3 X4", "x1 x2 x3 x4")).split()
            return [
                (f"{head} {code}", code if cut and run[0] not in ("1", "I") else None)
                for code in run[:count]
            ]
    if theme.form == "count" and style < 0.45 and count <= len(theme.modifiers):
        noun = _shared_noun(scene, theme)
        return [(f"{word} {noun}", word) for word in rng.sample(theme.modifiers, count)]
    nouns = rng.sample(theme.nouns, count)
    if style > 0.8 and count <= len(theme.modifiers):
        pairs = zip(rng.sample(theme.modifiers, count), nouns, strict=True)
        return [(f"{word} {noun}", noun) for word, noun in pairs]
    return [(noun, None) for noun in nouns]


def _shared_noun(scene: Scene, theme: Theme) -> str:
    noun = scene.rng.choice(theme.nouns)
    scene.slots |= {"group": noun, "groups": plural(noun), "sorted": True}
    return noun


def _mentions(theme: Theme, letter: str, full: str, short: str | None, latex: bool) -> Slots:
    article = "the " if full.startswith("the ") else ""
    full = full.removeprefix("the ")
    heading = mark(full, letter)
    slots: Slots = {"kind": "item", "heading": heading}
    if theme.form != "count":
        slots |= {"long": article + heading, "plural": looks_plural(full)}
        if short and theme.form == "target":
            slots["short"] = slots["code"] = _symbol(short, letter, latex)
        elif short:
            slots["short"] = mark(short, letter)
        return slots
    slots |= {"long": mark(plural(full), letter), "single": heading, "plural": True}
    if short and full.endswith(short):
        slots |= {"short": mark(plural(short), letter), "single_short": mark(short, letter)}
    elif short:
        slots["tag"] = mark(short, letter)
    return slots


def _symbols(scene: Scene, count: int) -> list[str]:
    runs = [run.split() for run in words("symbols") if run.count(" ") + 1 >= count]
    return scene.rng.choice(runs)[:count]


def _symbol(text: str, letter: str, latex: bool) -> str:
    return f"${mark(text, letter)}$" if latex else mark(text, letter)
