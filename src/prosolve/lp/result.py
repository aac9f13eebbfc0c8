"""The outcome of solving one problem."""

from dataclasses import asdict, dataclass, field
from typing import Any

from prosolve.lp.number import Span
from prosolve.lp.program import Program
from prosolve.lp.program_json import program_to_json
from prosolve.lp.reading import Doubt
from prosolve.lp.solver import Status


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    objective: float | None = None
    values: dict[str, float] = field(default_factory=dict)
    program: Program | None = None
    doubts: tuple[Doubt, ...] = ()
    text: str = field(default="", repr=False)
    """What all spans point into: the problem, followed by its table if one was given."""
    set_aside: tuple[Span, ...] = ()
    """Numbers in the text that were recognised as playing no part."""
    confidence: float | None = None
    """How likely the built-in reader finds its reading. None for algebra and for an LLM."""

    def __str__(self) -> str:
        from prosolve.lp.report import format_report

        return format_report(self)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "objective": self.objective,
            "values": self.values,
            "program": str(self.program) if self.program else None,
            "doubts": [asdict(doubt) for doubt in self.doubts],
            "confidence": self.confidence,
            "set_aside": list(map(list, self.set_aside)),
            "sources": program_to_json(self.program) if self.program else None,
        }
