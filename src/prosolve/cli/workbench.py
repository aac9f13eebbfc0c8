"""The options of `lp solve` that go beyond the answer."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from prosolve.errors import InputError, ProsolveError
from prosolve.files import read_text
from prosolve.lp.result import Result


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--explain", action="store_true", help="slack, prices, ranges or conflicts")
    parser.add_argument("--steps", action="store_true", help="corner points and simplex tableaux")
    parser.add_argument("--check", metavar="FILE", help="compare your algebra with the reading")
    for flag, name, use in (
        ("--what-if", "CHANGE", "'old words -> new words', or a line of algebra"),
        ("--export", "FILE", "write the model as .lp, .mps, .tex, .py or .xlsx"),
        ("--plot", "FILE", "draw the result as .svg or .png"),
    ):
        parser.add_argument(
            flag, action="append", default=[], metavar=name, help=f"{use}; may be repeated"
        )


def check_options(arguments: Namespace, *, is_batch: bool) -> None:
    written = [Path(file) for file in arguments.export + arguments.plot]
    if is_batch and (written or arguments.check or arguments.what_if):
        raise InputError("--export, --plot, --check and --what-if take one problem, not a batch")
    read = {
        Path(file).resolve() for file in (arguments.file, arguments.table, arguments.check) if file
    }
    if clashes := [path for path in written if path.resolve() in read]:
        raise InputError(f"{clashes[0]} is an input, and would be lost: choose another name")


def work_on(result: Result, arguments: Namespace) -> tuple[dict[str, Any], list[str]]:
    """Writes the files. Returns the parts to print, by their JSON field, and what went wrong."""
    jobs: list[tuple[str, str, Callable[[], Any]]] = []
    if arguments.explain:
        jobs.append(("--explain", "explanation", result.explain))
    if arguments.steps:
        jobs.append(("--steps", "steps", result.steps))
    if arguments.what_if:
        jobs.append(("--what-if", "what_if", partial(result.what_if, *arguments.what_if)))
    if arguments.check:
        jobs.append(("--check", "check", partial(result.check, read_text(Path(arguments.check)))))
    jobs += ((file, "", partial(result.export, file)) for file in arguments.export)
    jobs += ((file, "", partial(result.plot, file)) for file in arguments.plot)
    parts, faults = {}, []
    for subject, field, job in jobs:
        try:
            if (part := job()) is not None:
                parts[field] = part
        except ProsolveError as error:
            faults.append(f"{subject}: {error}")
    return parts, faults
