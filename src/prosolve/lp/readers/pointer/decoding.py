"""From the linker's scores to the most likely graph."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosolve.lp.graph.structure import DIRECTIONS, OPERATORS, Factor, Graph, Item, Links, Statement
from prosolve.lp.number import Span
from prosolve.lp.readers.pointer.choices import Choice, log_softmax
from prosolve.lp.readers.pointer.grouping import group_by_odds
from prosolve.lp.readers.pointer.nodes import Node, NodeType
from prosolve.lp.readers.pointer.outputs import KINDS, NODE_HEADS, PAIR_HEADS, Kinship, Link, Role
from prosolve.runtime.onnx import Floats

_SIGNS = {Link.ADDED: 1, Link.SUBTRACTED: -1}


def decode(
    nodes: list[Node],
    node_scores: Floats,
    pair_scores: Floats,
    groups: list[list[int]] | None = None,
) -> tuple[Graph, list[Choice]]:
    """`groups` gives the nodes of each item, where they are known already."""
    decoder = _Decoder(nodes, node_scores, pair_scores)
    return decoder.graph(groups), decoder.choices


class _Decoder:
    def __init__(self, nodes: list[Node], node_scores: Floats, pair_scores: Floats) -> None:
        self.nodes = nodes
        self.of_node = {
            name: log_softmax(node_scores[:, part]) for name, part in NODE_HEADS.items()
        }
        self.of_pair = {name: pair_scores[..., part] for name, part in PAIR_HEADS.items()}
        self.choices: list[Choice] = []

    def graph(self, given_groups: list[list[int]] | None) -> Graph:
        groups = given_groups or self._group_mentions()
        items = self._items(groups, one_index=given_groups is not None)
        roles = {
            node: Role(self._choose(self.of_node["role"][node], node, "what part {} plays"))
            for node in self._of_type(NodeType.NUMERAL)
        }
        facts = [node for node, role in roles.items() if role in (Role.FACT, Role.INVERSE_FACT)]
        targets = [*items, *(self.nodes[node].span for node in facts)]
        operands = self._link_scores("operand", groups, facts)
        members = self._link_scores("member", groups, facts)
        quantities = self._quantities(facts)

        factors: dict[Span, Factor] = {}
        for node, role in roles.items():
            span, numeral = self.nodes[node].span, self.nodes[node].numeral
            if role != Role.UNUSED and numeral:
                links = _signs(self._links(operands[node], targets, node, "what {} multiplies"))
                links = {
                    key: sign for key, sign in links.items() if not _reaches(factors, key, span)
                }
                factors[span] = Factor(
                    numeral, links, role == Role.INVERSE_FACT, quantities.get(node)
                )

        anchors = [node for node, role in roles.items() if role == Role.ANCHOR]
        anchors = sorted(anchors + self._of_type(NodeType.CUE))
        statements = [self._statement(node, members[node], targets) for node in anchors]
        (goal,) = self._of_type(NodeType.GOAL)
        direction = self._choose(self.of_node["direction"][goal], goal, "which way {} optimises")
        links = _signs(self._links(members[goal], targets, goal, "what {} refers to"))
        return Graph(
            items,
            factors,
            statements,
            Statement(self.nodes[goal].span, DIRECTIONS[direction], links),
        )

    def _of_type(self, kind: NodeType) -> list[int]:
        return [position for position, node in enumerate(self.nodes) if node.type == kind]

    def _choose(self, log_chances: NDArray[Any], node: int, question: str) -> int:
        best = int(log_chances.argmax())
        self.choices.append(Choice(question, self.nodes[node].span, math.exp(log_chances[best])))
        return best

    def _group_mentions(self) -> list[list[int]]:
        mentions = self._of_type(NodeType.MENTION)
        kinship = self.of_pair["kinship"][np.ix_(mentions, mentions)]
        odds = kinship[..., Kinship.SAME_ITEM] - kinship[..., Kinship.SAME_INDEX :].max(-1)
        groups = group_by_odds(odds)
        for position, group in enumerate(groups):
            for other in groups[:position]:
                apart = np.array([0, odds[np.ix_(group, other)].mean()]).clip(max=0)
                self._choose(log_softmax(apart), mentions[group[0]], "whether {} is a new item")
        return [[mentions[position] for position in group] for group in groups]

    def _items(self, groups: list[list[int]], *, one_index: bool) -> dict[Span, Item]:
        items = {}
        for group in groups:
            index = 0
            if group is not groups[0] and not one_index:
                kinship = self.of_pair["kinship"][np.ix_(group, groups[0])].mean((0, 1))
                chances = log_softmax(kinship[Kinship.SAME_INDEX :])
                index = self._choose(chances, group[0], "whether {} is paired with other items")
            kind = KINDS[int(self.of_node["kind"][group].mean(0).argmax())]
            mentions = [self.nodes[node].span for node in group]
            items[mentions[0]] = Item(mentions, index, kind)
        return items

    def _quantities(self, facts: list[int]) -> dict[int, int]:
        scores = self.of_pair["quantity"][np.ix_(facts, facts)]
        groups = group_by_odds(scores[..., 1] - scores[..., 0])
        return {
            facts[position]: number for number, group in enumerate(groups) for position in group
        }

    def _link_scores(self, head: str, groups: list[list[int]], facts: list[int]) -> NDArray[Any]:
        """From each node to each item and each fact, the log chance of each kind of link."""
        scores = self.of_pair[head]
        gathers = np.zeros((len(groups) + len(facts), len(self.nodes)), np.float32)
        for row, group in enumerate(groups):
            gathers[row, group] = 1
        gathers[np.arange(len(groups), len(gathers)), facts] = 1
        weights = np.exp(scores[..., -1:].clip(-20, 20))
        return log_softmax((gathers @ (weights * scores[..., :-1])) / (gathers @ weights))

    def _links(
        self, log_chances: NDArray[Any], targets: list[Span], node: int, question: str
    ) -> dict[Span, Link]:
        span = self.nodes[node].span
        best = zip(
            targets, log_chances.argmax(-1).tolist(), log_chances.max(-1).tolist(), strict=True
        )
        others = [(target, link, chance) for target, link, chance in best if target != span]
        self.choices.append(Choice(question, span, math.exp(sum(row[2] for row in others))))
        return {target: Link(link) for target, link, _ in others if link}

    def _statement(self, node: int, members: NDArray[Any], targets: list[Span]) -> Statement:
        span, of_node = self.nodes[node].span, self.of_node
        operator = self._choose(of_node["operator"][node], node, "which way {} compares")
        links = self._links(members, targets, node, "what {} limits")
        statement = Statement(span, OPERATORS[operator], _signs(links))
        items = {n.span for n in self.nodes if n.type == NodeType.MENTION}
        statement.each_item = [key for key in links if links[key] == Link.EACH and key in items]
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


def _signs(links: dict[Span, Link]) -> Links:
    return {key: _SIGNS[link] for key, link in links.items() if link in _SIGNS}


def _reaches(factors: dict[Span, Factor], start: Span, goal: Span) -> bool:
    operands = factors[start].operands if start in factors else {}
    return start == goal or any(_reaches(factors, operand, goal) for operand in operands)
