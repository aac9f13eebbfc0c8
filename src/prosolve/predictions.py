"""Saved predictions: one JSON object a line, each with the id of its input."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import Location, json_lines, read_text

Prediction = dict[str, Any]


def has_predictions(path: Location | None, *, model_named: bool = False) -> bool:
    """Whether there is a file to score. Saved lines must not pass for those of a named model."""
    exists = path is not None and Path(path).is_file() and Path(path).stat().st_size > 0
    if exists and model_named:
        raise InputError(f"{path} exists: remove it to save this model's predictions")
    return exists


def save_predictions(path: Location, predictions: Iterable[Prediction]) -> None:
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in predictions), "utf-8")


def load_predictions(path: Location, identifiers: Iterable[Any]) -> list[Prediction]:
    """The prediction for each id. Those that share an id are taken in order."""
    saved: dict[str, list[Prediction]] = {}
    for number, line in json_lines(read_text(Path(path))):
        if not isinstance(line, dict) or "id" not in line:
            raise InputError(f'{path}, line {number}: expected an object with an "id"')
        saved.setdefault(str(line["id"]), []).append(line)
    predictions = []
    for identifier in identifiers:
        if not saved.get(str(identifier)):
            raise InputError(f"{path} has no prediction for {identifier}")
        predictions.append(saved[str(identifier)].pop(0))
    return predictions
