"""An example as the arrays that the network takes in and should give back."""

import random

import numpy as np
from tokenizers import Tokenizer

from prosolve.lp.graph.structure import DIRECTIONS, OPERATORS, Graph, Links
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.nodes import (
    Node,
    NodeType,
    describe_nodes,
    list_nodes,
    token_ranges,
)
from prosolve.lp.readers.pointer.outputs import KINDS, VERDICTS, Kinship, Link, Role, Tag
from prosolve.lp.readers.pointer.tokens import Ints, Tokens, tokenize
from prosolve.lp.text.numerals import find_numerals
from prosolve.training.lp.example import Example

IGNORED = -100
NODE_TARGETS = ("role", "operator", "each_quantity", "implied_one", "kind", "direction")
PAIR_TARGETS = ("kinship", "quantity", "operand", "member")
_MISSED_MENTIONS = 0.02  # The tagger misses some, so the linker must learn to do without them.


def encode_example(
    tokenizer: Tokenizer, example: Example, rng: random.Random
) -> tuple[Tokens, dict[str, Ints]]:
    text, graph = example.text, example.graph
    tokens = tokenize(tokenizer, text)
    nodes = _nodes(text, graph, rng) if graph else [Node(Span(0, 0), NodeType.GOAL)]
    arrays = {
        "places": tokens.places,
        "nodes": describe_nodes(text, tokens, nodes),
        "verdict": np.array(VERDICTS.index(example.refusal)),
        "tags": _tags(tokens, graph) if graph else np.full(len(tokens.ids), IGNORED),
        "groups": np.arange(len(nodes)),
        "node_targets": np.full((len(nodes), len(NODE_TARGETS)), IGNORED),
        "pair_targets": np.full((len(nodes), len(nodes), len(PAIR_TARGETS)), IGNORED),
    }
    if graph:
        _fill_targets(graph, nodes, arrays)
    return tokens, arrays


def _cues(graph: Graph) -> list[Span]:
    return [row.anchor for row in graph.statements if row.anchor not in graph.factors]


def _nodes(text: str, graph: Graph, rng: random.Random) -> list[Node]:
    mentions = [span for item in graph.items.values() for span in item.mentions]
    nodes = list_nodes(graph.objective.anchor, mentions, find_numerals(text), _cues(graph))
    missed = {span for span in mentions if rng.random() < _MISSED_MENTIONS} - graph.items.keys()
    return [node for node in nodes if node.span not in missed]


def _tags(tokens: Tokens, graph: Graph) -> Ints:
    tags = np.full(len(tokens.ids), int(Tag.OUTSIDE))
    mentions = [span for item in graph.items.values() for span in item.mentions]
    for spans, opening, inside in (
        (mentions, Tag.MENTION_START, Tag.MENTION_INSIDE),
        (_cues(graph), Tag.CUE, Tag.CUE),
        ([graph.objective.anchor], Tag.GOAL, Tag.GOAL),
    ):
        for first, last in zip(*token_ranges(tokens, spans), strict=True):
            tags[first : last + 1] = inside
            tags[first] = opening
    return tags


def _fill_targets(graph: Graph, nodes: list[Node], arrays: dict[str, Ints]) -> None:
    of_node = dict(zip(NODE_TARGETS, arrays["node_targets"].T, strict=True))
    of_pair = dict(zip(PAIR_TARGETS, arrays["pair_targets"].transpose(2, 0, 1), strict=True))
    at = {(node.type, node.span): position for position, node in enumerate(nodes)}
    position = {key: at[NodeType.MENTION, key] for key in graph.items}
    position |= {key: at[NodeType.NUMERAL, key] for key in graph.factors}
    anchors = {statement.anchor for statement in graph.statements}
    facts = [key for key in graph.factors if key not in anchors]
    linkable = [position[key] for key in (*graph.items, *facts)]

    def set_links(head: str, source: int, links: Links) -> None:
        of_pair[head][source, linkable] = Link.NONE
        for key, sign in links.items():
            of_pair[head][source, position[key]] = Link.ADDED if sign > 0 else Link.SUBTRACTED

    index = np.full(len(nodes), -1)
    for key, item in graph.items.items():
        own = [at[place] for span in item.mentions if (place := (NodeType.MENTION, span)) in at]
        arrays["groups"][own] = position[key]
        index[own] = item.index
        of_node["kind"][own] = KINDS.index(item.kind)
    kinship = np.where(index[:, None] == index, Kinship.SAME_INDEX, Kinship.OTHER_INDEX)
    kinship[arrays["groups"][:, None] == arrays["groups"]] = Kinship.SAME_ITEM
    both_mentions = (index[:, None] >= 0) & (index >= 0)
    of_pair["kinship"][both_mentions] = kinship[both_mentions]

    of_node["role"][[node.type == NodeType.NUMERAL for node in nodes]] = Role.UNUSED
    for key, factor in graph.factors.items():
        of_node["role"][position[key]] = Role.INVERSE_FACT if factor.inverse else Role.FACT
        set_links("operand", position[key], factor.operands)
    quantities = np.array([graph.factors[key].quantity for key in facts])
    fact_positions = np.array([position[key] for key in facts], dtype=np.int64)
    of_pair["quantity"][np.ix_(fact_positions, fact_positions)] = quantities[:, None] == quantities

    for statement in graph.statements:
        if statement.anchor in graph.factors:
            source = position[statement.anchor]
            of_node["role"][source] = Role.ANCHOR
        else:
            source = at[NodeType.CUE, statement.anchor]
            of_node["implied_one"][source] = statement.implied_one
        of_node["operator"][source] = OPERATORS.index(statement.operator)
        of_node["each_quantity"][source] = statement.each_quantity
        set_links("member", source, statement.members)
        of_pair["member"][source, [position[key] for key in statement.each_item]] = Link.EACH
    goal = at[NodeType.GOAL, graph.objective.anchor]
    of_node["direction"][goal] = DIRECTIONS.index(graph.objective.operator)
    set_links("member", goal, graph.objective.members)
