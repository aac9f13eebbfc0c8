"""From the linker's scores to the most likely graph."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosolve.lp.graph.structure import DIRECTIONS, OPERATORS, Factor, Graph, Item, Links, Statement
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, Forced, log_softmax
from prosolve.lp.readers.pointer.consistency import (
    agree_on_members,
    agree_on_operands,
    agree_with_own_row,
)
from prosolve.lp.readers.pointer.grouping import group_by_odds
from prosolve.lp.readers.pointer.nodes import Node, NodeType
from prosolve.lp.readers.pointer.outputs import KINDS, NODE_HEADS, PAIR_HEADS, Kinship, Link, Role
from prosolve.runtime.onnx import Floats

_NEVER = -100.0
_GIVEN = 6.0  # In log-odds: labels that come with a text are sometimes wrong.
_NEGLIGIBLE = 1e-5
_CERTAIN = 0.999
_TORN = 0.1
_SIGNS = {Link.ADDED: 1, Link.SUBTRACTED: -1}


class Decoder:
    def __init__(self, nodes: list[Node], node_scores: Floats, pair_scores: Floats) -> None:
        self.nodes = nodes
        self.of_node = {name: log_softmax(node_scores[:, at]) for name, at in NODE_HEADS.items()}
        self.of_pair = {name: pair_scores[..., at] for name, at in PAIR_HEADS.items()}
        self.mention_at = {nodes[node].span: node for node in self._of_type(NodeType.MENTION)}
        self.choices: list[Choice] = []
        self.forced: Forced = {}

    def decode(
        self, known_items: list[list[Span]] | None, forced: Forced
    ) -> tuple[Graph, list[Choice]]:
        """`known_items` gives the mentions of each item of one index, to use as they are."""
        self.choices, self.forced = [], forced
        groups = [[self.mention_at[span] for span in item] for item in known_items or ()]
        groups = groups or self._group_mentions()
        items = self._items(groups, one_index=bool(known_items))
        roles = {
            node: Role(self._choose(self.of_node["role"][node], node, "what part {} plays"))
            for node in self._of_type(NodeType.NUMERAL)
        }
        facts = [node for node, role in roles.items() if role in (Role.FACT, Role.INVERSE_FACT)]
        anchors = [node for node, role in roles.items() if role == Role.ANCHOR]
        anchors = sorted(anchors + self._of_type(NodeType.CUE))
        (goal,) = self._of_type(NodeType.GOAL)
        targets = [*items, *(self.nodes[node].span for node in facts)]
        quantities = self._quantities(facts)
        same_quantity = (quantities[:, None] == quantities) & ~np.eye(len(facts), dtype=bool)

        operands = self._link_scores("operand", groups, facts)
        operands[facts] = agree_on_operands(operands[facts], same_quantity, list(items.values()))
        members = agree_on_members(
            self._link_scores("member", groups, facts)[[*anchors, goal]],
            operands[facts].argmax(-1) > 0,
            same_quantity,
            list(items.values()),
            self.of_node["each_quantity"][anchors].argmax(-1) > 0,
        )
        operands[anchors] = agree_with_own_row(operands[anchors], members[:-1])

        factors: dict[Span, Factor] = {}
        quantity_of = dict(zip(facts, quantities.tolist(), strict=True))
        for node, role in roles.items():
            span, numeral = self.nodes[node].span, self.nodes[node].numeral
            if role != Role.UNUSED and numeral:
                links = _signs(self._links(operands[node], targets, node, "what {} multiplies"))
                links = {key: links[key] for key in links if not _reaches(factors, key, span)}
                is_inverse = role == Role.INVERSE_FACT
                factors[span] = Factor(numeral, links, is_inverse, quantity_of.get(node))
        statements = [
            self._statement(node, members[row], targets) for row, node in enumerate(anchors)
        ]
        direction = self._choose(self.of_node["direction"][goal], goal, "which way {} optimises")
        links = _signs(self._links(members[-1], targets, goal, "what {} refers to"))
        objective = Statement(self.nodes[goal].span, DIRECTIONS[direction], links)
        return Graph(items, factors, statements, objective), self.choices

    def expect_numbers(self, used: list[Span]) -> None:
        """Takes it as very likely that these numbers play a part, and that no others do."""
        roles = self.of_node["role"]
        for node in self._of_type(NodeType.NUMERAL):
            is_used = any(map(self.nodes[node].span.overlaps, used))
            roles[node, Role.UNUSED] += -_GIVEN if is_used else _GIVEN
        self.of_node["role"] = log_softmax(roles)

    def odds_of_one_item(self, mentions: list[Span], others: list[Span]) -> float:
        """The mean log-odds that two groups of mentions name the same item."""
        pairs = np.ix_([self.mention_at[s] for s in mentions], [self.mention_at[s] for s in others])
        return float(_same_item_odds(self.of_pair["kinship"][pairs]).mean())

    def _of_type(self, kind: NodeType) -> list[int]:
        return [position for position, node in enumerate(self.nodes) if node.type == kind]

    def _choose(self, log_chances: NDArray[Any], node: int, question: str) -> int:
        span, chances = self.nodes[node].span, np.exp(log_chances).tolist()
        best: int = self.forced.get((question, span), chances.index(max(chances)))
        others = tuple((at, p) for at, p in enumerate(chances) if at != best and p > _NEGLIGIBLE)
        self.choices.append(Choice(question, span, chances[best], others))
        return best

    def _group_mentions(self) -> list[list[int]]:
        mentions = self._of_type(NodeType.MENTION)
        odds = _same_item_odds(self.of_pair["kinship"][np.ix_(mentions, mentions)])
        groups = group_by_odds(odds)
        for position, group in enumerate(groups):
            for other in groups[:position]:
                apart = np.array([0, odds[np.ix_(group, other)].mean()]).clip(max=0)
                chance, span = math.exp(log_softmax(apart)[0]), self.nodes[mentions[group[0]]].span
                self.choices.append(Choice("whether {} is a new item", span, chance))
        return [[mentions[position] for position in group] for group in groups]

    def _items(self, groups: list[list[int]], *, one_index: bool) -> dict[Span, Item]:
        items = {}
        for group in groups:
            index = 0
            if group is not groups[0] and not one_index:
                kinship = self.of_pair["kinship"][np.ix_(group, groups[0])].mean((0, 1))
                chances = log_softmax(kinship[Kinship.SAME_INDEX :])
                index = self._choose(chances, group[0], "whether {} is paired with other items")
            kinds = np.exp(self.of_node["kind"][group]).mean(0)
            mentions = [self.nodes[node].span for node in group]
            items[mentions[0]] = Item(
                mentions, index, KINDS[int(kinds.argmax())], float(kinds.max())
            )
        return items

    def _quantities(self, facts: list[int]) -> NDArray[Any]:
        scores = self.of_pair["quantity"][np.ix_(facts, facts)]
        quantities = np.zeros(len(facts), int)
        for number, group in enumerate(group_by_odds(scores[..., 1] - scores[..., 0])):
            quantities[group] = number
        return quantities

    def _link_scores(self, head: str, groups: list[list[int]], facts: list[int]) -> NDArray[Any]:
        """From each node to each item and each fact, the log chance of each kind of link."""
        scores = self.of_pair[head]
        gathers = np.zeros((len(groups) + len(facts), len(self.nodes)), np.float32)
        for row, group in enumerate(groups):
            gathers[row, group] = 1
        gathers[np.arange(len(groups), len(gathers)), facts] = 1
        weights = np.exp(scores[..., -1:].clip(-20, 20))
        pooled = (gathers @ (weights * scores[..., :-1])) / (gathers @ weights)
        pooled[facts, np.arange(len(groups), len(gathers)), 1:] = _NEVER  # No link to itself.
        return log_softmax(pooled)

    def _links(
        self, log_chances: NDArray[Any], targets: list[Span], node: int, question: str
    ) -> dict[Span, Link]:
        span, likeliest = self.nodes[node].span, log_chances.argmax(-1).tolist()
        changes: dict[Span, int] = self.forced.get((question, span), {})
        links = {key: changes.get(key, own) for key, own in zip(targets, likeliest, strict=True)}
        taken = log_chances[range(len(targets)), list(links.values())]
        chance, others = math.exp(taken.sum()), []
        if chance < _CERTAIN:
            odds = np.exp((log_chances - taken[:, None]).clip(max=30))
            odds[range(len(targets)), list(links.values())] = 0
            runner_up, own_odds = odds.argmax(-1).tolist(), odds.max(-1)
            # One link may be wrong, or all the torn ones together, as when a row has other rates.
            torn = np.flatnonzero(own_odds > _TORN).tolist()
            weakest = [[at] for at in own_odds.argsort()[-2:].tolist()]
            for changed in weakest + [torn] * (len(torn) > 1):
                option = changes | {targets[at]: runner_up[at] for at in changed}
                others.append((option, chance * float(own_odds[changed].prod())))
        self.choices.append(Choice(question, span, chance, tuple(others)))
        return {target: Link(link) for target, link in links.items() if link}

    def _statement(self, node: int, members: NDArray[Any], targets: list[Span]) -> Statement:
        span, of_node = self.nodes[node].span, self.of_node
        operator = self._choose(of_node["operator"][node], node, "which way {} compares")
        links = self._links(members, targets, node, "what {} limits")
        statement = Statement(span, OPERATORS[operator], _signs(links))
        statement.each_item = [
            key for key in links if links[key] == Link.EACH and key in self.mention_at
        ]
        statement.each_quantity = bool(
            self._choose(of_node["each_quantity"][node], node, "whether {} is one limit or several")
        )
        if self.nodes[node].numeral:
            sides = log_softmax(self.of_pair["member"][node, node, Link.ADDED : Link.EACH])
            statement.members[span] = (1, -1)[self._choose(sides, node, "which side {} is on")]
        else:
            implied = self._choose(of_node["implied_one"][node], node, "what {} compares with")
            statement.implied_one = bool(implied)
        return statement


def _same_item_odds(kinship: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(kinship[..., Kinship.SAME_ITEM] - kinship[..., Kinship.SAME_INDEX :].max(-1))


def _signs(links: dict[Span, Link]) -> Links:
    return {key: _SIGNS[link] for key, link in links.items() if link in _SIGNS}


def _reaches(factors: dict[Span, Factor], start: Span, goal: Span) -> bool:
    operands = factors[start].operands if start in factors else {}
    return start == goal or any(_reaches(factors, operand, goal) for operand in operands)
