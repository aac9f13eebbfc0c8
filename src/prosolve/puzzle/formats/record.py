"""One entry of a file, before it is understood as a question."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    """Its line or row, which is also its default id."""
    fields: Any
    """Values by column, or the `InputError` that says why there are none."""
    sheet: str = ""

    @property
    def place(self) -> str:
        return f"row {self.number} of '{self.sheet}'" if self.sheet else f"line {self.number}"
