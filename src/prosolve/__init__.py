"""Solve word problems with small language models, on an ordinary computer."""

from prosolve.errors import InputError, ProsolveError
from prosolve.lp.api import formulate, solve
from prosolve.lp.program import Program
from prosolve.lp.program_json import program_from_json, program_to_json
from prosolve.lp.result import Result
from prosolve.lp.solver import Status

__all__ = [
    "InputError",
    "Program",
    "ProsolveError",
    "Result",
    "Status",
    "formulate",
    "program_from_json",
    "program_to_json",
    "solve",
]
