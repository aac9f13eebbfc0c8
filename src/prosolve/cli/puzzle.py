"""The `prosolve puzzle` commands. Each imports its work late, to keep `lp solve` quick to start."""

import json
from argparse import ArgumentParser, Namespace

from prosolve.cli.common import (
    add_command,
    add_predictions_option,
    chosen,
    note_saved_predictions,
    print_lines,
    read_input,
)
from prosolve.files import MAX_BATCH_BYTES
from prosolve.training.puzzle.settings import METHODS

_RUN_OPTIONS = ("method", "base", "with_sets", "epochs", "max_steps", "seed")


def add_commands(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    answering = add_command(commands, "answer", _answer, "pick an option for each question")
    scoring = add_command(commands, "eval", _evaluate, "score a model on questions with answers")
    comparing = add_command(commands, "compare", _compare, "list the errors that two models share")
    training = add_command(commands, "train", _train, "train a model")
    validating = add_command(commands, "cv", _cross_validate, "cross-validate a method by group")

    answering.add_argument("file", help="questions, or - for standard input")
    answering.add_argument("--jsonl", action="store_true", help="the input is lines of JSON")
    for added in (scoring, comparing):
        added.add_argument("file", help="questions with their answers")
    for name in ("first", "second"):
        comparing.add_argument(name, help="a file of saved predictions")
    for added in (answering, scoring):
        source = added.add_mutually_exclusive_group()
        source.add_argument("--model", metavar="DIR", help="a folder from 'puzzle train'")
        source.add_argument(
            "--llm", metavar="NAME", help="send questions to this OpenAI-style model"
        )
    add_predictions_option(scoring)
    for added in (answering, scoring, comparing, validating):
        added.add_argument("--json", action="store_true", help="print one JSON object a line")
    for added in (training, validating):
        _add_run_options(added)

    training.add_argument("--out", required=True, metavar="DIR", help="the new model folder")
    _add_files(training, "--hold-out", "hold_out", "drop training questions that overlap these")
    training.add_argument("--batch-size", type=int, metavar="N")
    training.add_argument("--learning-rate", type=float, metavar="RATE")
    validating.add_argument("--folds", type=int, default=5, metavar="N")
    validating.add_argument("--repeats", type=int, metavar="N", help="how many seeds")
    for flag, kind, name in (("--batch-size", int, "N"), ("--learning-rate", float, "RATE")):
        validating.add_argument(
            flag, type=kind, nargs="+", action="extend", default=[], metavar=name, help="try each"
        )


def _add_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--method", required=True, choices=list(METHODS))
    parser.add_argument("--base", metavar="MODEL", help="a pretrained model, by name or folder")
    _add_files(parser, "--train", "train", "questions to learn", required=True)
    _add_files(parser, "--with", "with_sets", "a helping set, with an equal share of each batch")
    parser.add_argument("--epochs", type=float, metavar="N")
    parser.add_argument("--max-steps", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")


def _add_files(
    parser: ArgumentParser, flag: str, name: str, use: str, *, required: bool = False
) -> None:
    parser.add_argument(
        flag,
        dest=name,
        action="append",
        default=[],
        required=required,
        metavar="FILE",
        help=f"{use}; may be repeated",
    )


def _answer(arguments: Namespace) -> int:
    from prosolve.puzzle.api import load_answerer
    from prosolve.puzzle.evaluation import answer_rows
    from prosolve.puzzle.formats import parse_rows, read_rows
    from prosolve.puzzle.report import format_answer

    answerer = load_answerer(arguments.model, arguments.llm)
    if arguments.file == "-":
        text = read_input("-", MAX_BATCH_BYTES, "a batch")
        rows = parse_rows(text, is_json=arguments.jsonl)
    else:
        rows = read_rows(arguments.file)
    return print_lines(answer_rows(rows, answerer), format_answer, as_json=arguments.json)


def _evaluate(arguments: Namespace) -> int:
    from prosolve.puzzle.evaluation import evaluate
    from prosolve.puzzle.report import format_scores

    note_saved_predictions(
        arguments.predictions, model_named=bool(arguments.model or arguments.llm)
    )
    scores = evaluate(arguments.file, **chosen(arguments, "model", "llm", "predictions"))
    print(json.dumps(scores) if arguments.json else format_scores(scores))
    return 0


def _compare(arguments: Namespace) -> int:
    from prosolve.puzzle.evaluation import shared_errors
    from prosolve.puzzle.report import format_errors

    errors = shared_errors(arguments.file, arguments.first, arguments.second)
    print(json.dumps(errors) if arguments.json else format_errors(errors))
    return 0


def _train(arguments: Namespace) -> int:
    from prosolve.puzzle.training import train

    options = chosen(arguments, *_RUN_OPTIONS, "hold_out", "batch_size", "learning_rate")
    train(arguments.train, arguments.out, **options)
    return 0


def _cross_validate(arguments: Namespace) -> int:
    from prosolve.puzzle.report import format_scores
    from prosolve.puzzle.training import cross_validate
    from prosolve.training.runs import is_main_process

    grid = cross_validate(
        arguments.train,
        batch_sizes=arguments.batch_size,
        learning_rates=arguments.learning_rate,
        **chosen(arguments, *_RUN_OPTIONS, "folds", "repeats"),
    )
    if is_main_process():
        shown = map(json.dumps if arguments.json else format_scores, grid)
        print(*shown, sep="\n" if arguments.json else "\n\n")
    return 0
