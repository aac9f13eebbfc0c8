"""Names for a graph's variables that algebra can carry."""

import itertools
import re
from collections import Counter

from prosolve.lp.algebra import KEYWORDS
from prosolve.lp.graph.structure import Graph
from prosolve.lp.number import Span


def name_variables(text: str, graph: Graph) -> dict[str, tuple[Span, ...]]:
    """Each variable's name, with its item of every index."""
    item_names = {key: _item_name(text, item.mentions) for key, item in graph.items.items()}
    indices = sorted({item.index for item in graph.items.values()})
    by_index = [[key for key, item in graph.items.items() if item.index == i] for i in indices]
    variables: dict[str, tuple[Span, ...]] = {}
    for items in itertools.product(*by_index):
        base = "_".join(item_names[key] for key in items)
        if not base[0].isalpha() or base.lower() in KEYWORDS or re.fullmatch(r"[eE]\d+", base):
            base = f"x_{base}"
        name, copies = base, 1
        while name in variables:
            copies += 1
            name = f"{base}_{copies}"
        variables[name] = items
    return variables


def _item_name(text: str, mentions: list[Span]) -> str:
    """The first mention, unless it is a clipped one, as "milk" is in "milk and dark chocolate"."""
    spellings = Counter("_".join(re.findall(r"[^\W_]+", span.of(text))) for span in mentions)
    first = next(iter(spellings))
    fuller = [s for s in spellings if s.lower().startswith(f"{first.lower()}_")]
    fuller += [s for s in spellings if len(first) < 3 and s.lower().endswith(f"_{first.lower()}")]
    name = max(fuller, key=spellings.__getitem__, default=first) or "item"
    return "_".join(word.lower() if len(word) > 2 else word for word in name.split("_"))
