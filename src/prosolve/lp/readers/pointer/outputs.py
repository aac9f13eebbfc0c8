"""What each output of the network means. Training and decoding both go by this."""

from enum import IntEnum

from prosolve.lp.graph.structure import DIRECTIONS, OPERATORS, REFUSALS
from prosolve.lp.program import Kind


class Tag(IntEnum):
    OUTSIDE = 0
    MENTION_START = 1
    MENTION_INSIDE = 2
    CUE = 3
    """Words that state a comparison with no number."""
    GOAL = 4


class Role(IntEnum):
    UNUSED = 0
    FACT = 1
    INVERSE_FACT = 2
    ANCHOR = 3


class Link(IntEnum):
    NONE = 0
    ADDED = 1
    SUBTRACTED = 2
    EACH = 3


class Kinship(IntEnum):
    SAME_ITEM = 0
    SAME_INDEX = 1
    OTHER_INDEX = 2


KINDS = tuple(Kind)
VERDICTS = (None, *REFUSALS)


def _side_by_side(**widths: int) -> dict[str, slice]:
    slices, start = {}, 0
    for name, width in widths.items():
        slices[name] = slice(start, start + width)
        start += width
    return slices


NODE_HEADS = _side_by_side(
    role=len(Role),
    operator=len(OPERATORS),
    each_quantity=2,
    implied_one=2,
    kind=len(KINDS),
    direction=len(DIRECTIONS),
)
# A link to an item is scored at each of its mentions. The last column of `operand` and `member`
# says how much that mention counts.
PAIR_HEADS = _side_by_side(kinship=len(Kinship), quantity=2, operand=3 + 1, member=len(Link) + 1)
