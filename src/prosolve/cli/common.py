"""What the commands of both jobs share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import Any

from prosolve.errors import InputError
from prosolve.files import decode
from prosolve.predictions import Prediction, has_predictions


def add_command(
    commands: Any, name: str, run: Callable[[Namespace], int], summary: str
) -> ArgumentParser:
    added: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    added.set_defaults(run=run)
    return added


def add_predictions_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--predictions", metavar="FILE", help="save predictions here, or score them if it exists"
    )


def note_saved_predictions(path: str | None, *, model_named: bool) -> None:
    if has_predictions(path, model_named=model_named):
        print(f"Scoring the predictions already in {path}; no model is run.", file=sys.stderr)


def read_input(file: str, limit: int, limit_in_words: str) -> str:
    """A file or standard input. Past `limit` bytes, the rest is not even read."""
    if file == "-":
        data = sys.stdin.buffer.read(limit + 1)
    else:
        with open(file, "rb") as source:
            data = source.read(limit + 1)
    if len(data) > limit:
        raise InputError(
            f"the input has over {limit:,} bytes, past the limit of {limit_in_words}: split it"
        )
    return decode(data)


def print_lines(
    lines: Iterable[Prediction], describe: Callable[[Prediction], str], *, as_json: bool
) -> int:
    """Returns the exit status: 1 if any line holds an error."""
    status = 0
    for line in lines:
        if "error" in line:
            print(f"prosolve: {line['error']}", file=sys.stderr)
            status = 1
        if as_json or "error" not in line:
            print(json.dumps(line) if as_json else describe(line))
    return status


def chosen(arguments: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names}
