"""What requests hold."""

from pydantic import BaseModel, ConfigDict, Field


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt option must not pass unseen.


class Problem(_Body):
    text: str = Field(description="The problem, in English or algebra.")
    best_guess: bool = Field(False, description="Solve a doubtful reading too.")
    integer: bool | None = Field(None, description="Make all amounts whole, or all continuous.")


class Changes(Problem):
    changes: list[str] = Field(
        max_length=50, description="Each is 'old words -> new words', or a line of algebra."
    )


class OwnModel(Problem):
    algebra: str = Field(description="The model to compare with the reading.")


class Puzzle(_Body):
    question: str
    choices: list[str]
