"""The `prosolve serve` command."""

from argparse import Namespace
from typing import Any

from prosolve.cli.common import add_command, chosen
from prosolve.extras import require


def add_to(commands: Any) -> None:
    serving = add_command(commands, "serve", _serve, "open the workbench page on this machine")
    serving.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one")
    serving.add_argument("--model", metavar="DIR", help="a folder from 'lp train'")
    serving.add_argument("--puzzle-model", metavar="DIR", help="a folder from 'puzzle train'")


def _serve(arguments: Namespace) -> int:
    require("web", "the page")
    from prosolve.web.server import serve

    serve(**chosen(arguments, "port", "model", "puzzle_model"))
    return 0
