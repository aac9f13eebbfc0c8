"""Reading questions from users' files and from the public data sets."""

from prosolve.puzzle.formats.loading import BadRow, load_questions, parse_rows, read_rows

__all__ = ["BadRow", "load_questions", "parse_rows", "read_rows"]
