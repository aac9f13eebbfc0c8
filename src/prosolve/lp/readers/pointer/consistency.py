"""Making links agree with each other.

The network scores each link alone, but links compete: a row seldom has two rates for one item, and
a rate seldom serves two rows or none. Each such habit is a cost in log-odds, so the network can
still overrule it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from prosolve.lp.graph.structure import Item
from prosolve.lp.readers.pointer.choices import log_softmax
from prosolve.lp.readers.pointer.outputs import Link

Array = NDArray[Any]
"""Link scores have an axis for the source, the target and the kind of link. Kind 0 is no link."""

_RATE_OF_NOTHING = 3.0
_TWO_FACTS_ALIKE = 3.0  # Of one quantity and for one item.
_TWO_RATES_IN_ROW = 3.0
_TWO_RATES_IN_OBJECTIVE = 1.5  # Lower, since a profit may be a price less a cost.
_NO_RATE_IN_OBJECTIVE = 2.0
_RATE_IN_TWO_ROWS = 1.0
_RATE_IN_NO_ROW = 3.0
_APART_FROM_ITS_QUANTITY = 1.0
_CIRCULAR_ROW = 4.0


def agree_on_operands(scores: Array, same_quantity: Array, items: list[Item]) -> Array:
    """`scores` are from each fact to the items and then the facts."""
    weights = _weights(scores)
    shift = _contest(weights.sum(1, keepdims=True) - weights, 0.0, _RATE_OF_NOTHING)
    if not any(item.index for item in items):
        shift[:, : len(items)] += _contest(
            same_quantity @ weights[:, : len(items)], _TWO_FACTS_ALIKE, 0.0
        )
    return _shifted(scores, shift)


def agree_on_members(
    scores: Array, operands: Array, same_quantity: Array, items: list[Item], splits: Array
) -> Array:
    """`scores` are from each statement, and last the objective, to the items and then the facts.

    `operands` marks what each fact multiplies, and `splits` the statements that hold for each
    quantity.
    """
    facts = slice(len(items), None)
    counted = np.concatenate([np.eye(len(items)), operands[:, : len(items)]])
    overlap = (counted @ counted.T > 0) & ~np.eye(len(counted), dtype=bool)
    if any(item.index for item in items):
        overlap[:] = False  # With two indices, one item stands for many variables.
    feeds_another = operands[:, facts].any(0)
    weights = _weights(scores)
    shift = np.zeros_like(weights)
    leaning = (weights[:, facts] - 1) / (weights[:, facts] + 1)
    shift[:, facts] = (
        _APART_FROM_ITS_QUANTITY * (leaning @ same_quantity) / same_quantity.sum(0).clip(min=1)
    )
    rivals = weights @ overlap
    shift[:-1] += _contest(rivals[:-1], _TWO_RATES_IN_ROW, 0.0) * ~splits[:, None]
    shift[-1] += _contest(rivals[-1], _TWO_RATES_IN_OBJECTIVE, _NO_RATE_IN_OBJECTIVE) * overlap.any(
        0
    )
    weights = weights[:, facts] * np.exp(shift[:, facts])
    elsewhere = (1 - np.eye(len(weights))) @ weights
    shift[:, facts] += _contest(elsewhere, _RATE_IN_TWO_ROWS, _RATE_IN_NO_ROW) * ~feeds_another
    return _shifted(scores, shift)


def agree_with_own_row(operands: Array, members: Array) -> Array:
    """A statement's number does not multiply just what the statement counts, as in x >= 20 x."""
    counted = members.argmax(-1) > 0
    is_circular = (counted == (operands.argmax(-1) > 0)).all(-1) & counted.any(-1)
    # "10% more than b" does multiply b, which then stands on the right side.
    is_circular &= (members.argmax(-1) != Link.SUBTRACTED).all(-1) & (
        members.argmax(-1) != Link.EACH
    ).all(-1)
    return _shifted(operands, -_CIRCULAR_ROW * is_circular[:, None] * counted)


def _weights(scores: Array) -> Array:
    """The odds of a link of any kind."""
    odds: Array = np.exp((scores[..., 1:] - scores[..., :1]).clip(-30, 30), dtype=np.float64)
    return np.asarray(odds.sum(-1))


def _contest(rivals: Array, cost_of_two: float, cost_of_none: float) -> Array:
    """The change in a link's log-odds, given the summed odds of its rivals."""
    rivals = rivals.clip(min=0)
    return np.asarray(
        np.log((1 + rivals * np.exp(-cost_of_two)) / (np.exp(-cost_of_none) + rivals))
    )


def _shifted(scores: Array, shift: Array) -> Array:
    shifted = scores.copy()
    shifted[..., 0] -= shift
    return log_softmax(shifted)
