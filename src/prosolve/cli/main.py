"""The `prosolve` command: its options, and how failures end."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from prosolve.cli import lp, puzzle, serve
from prosolve.errors import ProsolveError


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prosolve", description="Solve word problems offline, with a small language model."
    )
    jobs = parser.add_subparsers(required=True, metavar="JOB")
    lp.add_commands(jobs.add_parser("lp", help="linear-programming problems"))
    puzzle.add_commands(jobs.add_parser("puzzle", help="multiple-choice puzzles"))
    serve.add_to(jobs)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on the way out, and would report the pipe a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    except ProsolveError as error:
        print(f"prosolve: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"prosolve: {place}{error.strerror or error}", file=sys.stderr)
        return 1
    return status
