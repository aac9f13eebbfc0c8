"""The labelled problems that the benchmarks share."""

import json
from pathlib import Path

from prosolve.lp.evaluation import OptimumCase
from prosolve.lp.solver import Status

HERE = Path(__file__).parent
CORPUS = HERE.parent / "corpus"


def dev_with_optima(data: Path) -> list[OptimumCase]:
    """NL4Opt's dev texts, with the model-labelled optima that are kept here."""
    texts = {
        key: fields["document"]
        for line in _lines(data / "nl4opt" / "dev.jsonl")
        for key, fields in line.items()
    }
    return [
        OptimumCase(line["id"], texts[line["id"]], Status(line["status"]), line["objective"])
        for line in _lines(HERE / "nl4opt-dev-optima.jsonl")
    ]


def _lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
