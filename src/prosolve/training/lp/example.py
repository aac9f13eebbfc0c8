"""A training problem: a text with its true reading."""

from dataclasses import dataclass

from prosolve.lp.graph.structure import Graph
from prosolve.lp.solver import Status


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    graph: Graph | None
    """None for a text that must be refused."""
    refusal: str | None = None
    status: Status = Status.OPTIMAL
    domain: str = ""
    brief: str = ""
    line: int = 0
    """Where the problem starts in its file."""
