"""The `prosolve lp` commands."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from prosolve.cli import workbench
from prosolve.cli.common import (
    add_command,
    add_predictions_option,
    chosen,
    note_saved_predictions,
    print_lines,
    read_input,
)
from prosolve.errors import InputError, ProsolveError
from prosolve.files import MAX_BATCH_BYTES, check_not_binary
from prosolve.lp.api import MAX_CHARACTERS, load_reader, solve
from prosolve.lp.batch import failure, formulate_lines, solve_lines
from prosolve.lp.result import Result
from prosolve.lp.solver import Status

_MAX_PROBLEM_BYTES = 4 * MAX_CHARACTERS + 4
_LIMITS = f"{MAX_CHARACTERS:,} characters a problem and {MAX_BATCH_BYTES:,} bytes a .jsonl batch"


def add_commands(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    solving = add_command(
        commands, "solve", _solve, "read a problem in English or algebra, and solve it"
    )
    formulating = add_command(
        commands, "formulate", _formulate, "write NL4Opt records as canonical rows"
    )
    scoring = add_command(commands, "eval", _evaluate, "score a reader on a labelled file")
    solving.add_argument("file", help="a text, a .jsonl batch, or - for standard input")
    formulating.add_argument("file", help="NL4Opt records, or - for standard input")
    scoring.add_argument("file", help="NL4Opt records, lines with optima, or marked problems")
    for added in (solving, formulating, scoring):
        added.add_argument("--json", action="store_true", help="print one JSON object a line")
        added.add_argument("--model", metavar="DIR", help="a folder from 'lp train'")
    for added in (solving, formulating):
        added.add_argument("--jsonl", action="store_true", help="the input is lines of JSON")
    for added in (solving, scoring):
        added.add_argument("--best-guess", action="store_true", help="solve doubtful readings too")
    kinds = solving.add_mutually_exclusive_group()
    for flag, whole, word in (("--integer", True, "whole"), ("--continuous", False, "continuous")):
        kinds.add_argument(
            flag, dest="integer", action="store_const", const=whole, help=f"make all amounts {word}"
        )
    solving.add_argument("--table", metavar="FILE", help="the problem's data, as CSV or Excel")
    solving.add_argument("--llm", metavar="NAME", help="send the text to this OpenAI-style model")
    workbench.add_options(solving)
    add_predictions_option(scoring)

    training = add_command(commands, "train", _train, "train a reader and export it")
    training.add_argument("--method", required=True, choices=["pointer"])
    training.add_argument("--base", metavar="MODEL", help="a BERT-like encoder, by name or folder")
    for flag, use in (("--train", "learn from"), ("--dev", "score and calibrate on")):
        training.add_argument(
            flag,
            required=True,
            action="append",
            metavar="FILE",
            help=f"NL4Opt records or marked problems to {use}; may be repeated",
        )
    training.add_argument("--out", required=True, metavar="DIR", help="the new model folder")
    training.add_argument("--max-steps", type=int, metavar="N", help="steps of about 8 problems")
    training.add_argument("--seed", type=int, default=0, metavar="N")

    checking = add_command(commands, "check", _check, "check marked training problems")
    checking.add_argument("files", nargs="+", type=Path, help="marks files, or folders of them")
    checking.add_argument("--show", action="store_true", help="print each problem's program")


def _read_batch(arguments: Namespace) -> str:
    text = read_input(arguments.file, MAX_BATCH_BYTES, _LIMITS)
    if not text.strip():
        raise InputError("the input is empty")
    if not any(line.lstrip().startswith('{"') for line in text.split("\n")):
        check_not_binary(text, "the input")
    if arguments.model:
        load_reader(arguments.model)  # A bad folder is one error, not one for each line.
    return text


def _solve(arguments: Namespace) -> int:
    options = chosen(arguments, "best_guess", "integer", "table", "model", "llm")

    def solver(text: str) -> Result:
        return solve(text, **options)

    is_batch = arguments.jsonl or arguments.file.lower().endswith((".jsonl", ".ndjson"))
    workbench.check_options(arguments, is_batch=is_batch)
    results: Iterable[tuple[Any, Result]]
    if is_batch:
        results = solve_lines(_read_batch(arguments), solver)
    else:
        try:
            results = [(1, solver(read_input(arguments.file, _MAX_PROBLEM_BYTES, _LIMITS)))]
        except ProsolveError as error:
            results = [(1, failure(str(error)))]
    statuses = set()
    for identifier, result in results:
        parts, faults = workbench.work_on(result, arguments)
        statuses.add(Status.ERROR if faults and result.is_solved else result.status)
        if result.status is Status.ERROR:
            faults = [result.doubts[0].message]
        if arguments.json:
            fields = {name: part.to_json() for name, part in parts.items()}
            print(json.dumps({"id": identifier, **result.to_json(), **fields}))
        elif is_batch or result.status is not Status.ERROR:
            report = "\n\n".join(map(str, (result, *parts.values())))
            print(f"== {identifier} ==\n{report}\n" if is_batch else report)
        for fault in faults:
            print(f"prosolve: {fault}", file=sys.stderr)
    if Status.ERROR in statuses:
        return 1
    return 3 if statuses & {Status.UNSURE, Status.LIMIT} else 0


def _formulate(arguments: Namespace) -> int:
    def describe(line: dict[str, Any]) -> str:
        heading = f"== {line['id']} ==\nobjective {line['objective']}"
        return "\n".join([heading, *map(str, line["constraints"])])

    lines = formulate_lines(_read_batch(arguments), arguments.model)
    return print_lines(lines, describe, as_json=arguments.json)


def _evaluate(arguments: Namespace) -> int:
    from prosolve.lp.evaluation import evaluate

    note_saved_predictions(arguments.predictions, model_named=bool(arguments.model))
    scores = evaluate(arguments.file, **chosen(arguments, "best_guess", "model", "predictions"))
    print(json.dumps(scores) if arguments.json else _table(scores))
    return 0


def _train(arguments: Namespace) -> int:
    from prosolve.training.lp.api import train

    options = chosen(arguments, "method", "base", "max_steps", "seed")
    print(_table(train(arguments.train, arguments.dev, arguments.out, **options).scores))
    return 0


def _check(arguments: Namespace) -> int:
    from prosolve.lp.graph.builder import build_program
    from prosolve.training.lp.checking import check_files

    examples, faults = check_files(arguments.files)
    for place, example in examples.items() if arguments.show else ():
        program = build_program(example.text, example.graph) if example.graph else example.refusal
        print(f"== {place} ({example.domain}) ==\n{program}")
    print(*faults, f"{len(examples)} problems read, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


def _table(scores: dict[str, float]) -> str:
    return "\n".join(
        f"{name.replace('_', ' ')}: {round(value, 3)}" for name, value in scores.items()
    )
