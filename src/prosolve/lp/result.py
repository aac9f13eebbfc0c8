"""The outcome of solving one problem."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prosolve.errors import InputError
from prosolve.files import Location, write_whole
from prosolve.lp.number import Span
from prosolve.lp.program import Program
from prosolve.lp.program_json import program_to_json
from prosolve.lp.reading import Doubt
from prosolve.lp.solver import ANSWERS, Status

if TYPE_CHECKING:
    from prosolve.lp.explaining.checking import ModelCheck
    from prosolve.lp.explaining.explanation import Explanation
    from prosolve.lp.explaining.steps import Steps
    from prosolve.lp.explaining.what_if import WhatIf


@dataclass(frozen=True, slots=True)
class Result:
    """Its methods import their work late, to keep a plain solve quick to start."""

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
    read_again: Callable[[str], "Result"] | None = field(default=None, repr=False, compare=False)
    """Solves another text with the same options."""

    @property
    def is_solved(self) -> bool:
        return self.status in ANSWERS

    def solved_program(self) -> Program:
        """Nothing is built on a reading that got no answer."""
        if not self.is_solved or self.program is None:
            raise InputError(f"the result is '{self.status}', so there is no answer to work from")
        return self.program

    def explain(self) -> "Explanation":
        """Slack, prices and other optima; or the conflict; or what can grow without end."""
        from prosolve.lp.explaining.explanation import explain

        return explain(self)

    def steps(self) -> "Steps":
        """The corner points and simplex tableaux."""
        from prosolve.lp.explaining.steps import work_steps

        return work_steps(self)

    def what_if(self, *changes: str) -> "WhatIf":
        """A change is "old words -> new words" in the text, or a line of algebra."""
        from prosolve.lp.explaining.what_if import what_if

        return what_if(self, changes)

    def check(self, algebra: str) -> "ModelCheck":
        """Where your own model differs from the reading."""
        from prosolve.lp.explaining.checking import check_model

        return check_model(self, algebra)

    def export(self, path: Location) -> None:
        """Writes .lp, .mps, .tex, .py (for PuLP) or .xlsx."""
        from prosolve.lp.exporting import exported

        write_whole(Path(path), exported(self, Path(path).suffix[1:].lower()))

    def plot(self, path: Location) -> None:
        """Writes .svg or .png."""
        from prosolve.lp.plotting import picture

        write_whole(Path(path), picture(self, Path(path).suffix[1:].lower()))

    def _repr_html_(self) -> str:
        from prosolve.lp.notebook import as_html

        return as_html(self)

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
