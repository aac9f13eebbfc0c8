"""Multiple-choice puzzles: answering them, training on them and scoring them."""

from prosolve.puzzle.api import answer
from prosolve.puzzle.evaluation import evaluate, shared_errors
from prosolve.puzzle.formats import load_questions
from prosolve.puzzle.question import Answer, Question
from prosolve.puzzle.training import cross_validate, train

__all__ = [
    "Answer",
    "Question",
    "answer",
    "cross_validate",
    "evaluate",
    "load_questions",
    "shared_errors",
    "train",
]
