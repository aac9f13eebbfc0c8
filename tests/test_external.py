"""Checks on the public data sets and on the package as users install it."""

import json
import subprocess
import sys

import pytest

from prosolve.lp.evaluation import evaluate
from prosolve.training.lp.sources import load_examples

pytestmark = pytest.mark.external


def test_declaration_accuracy_on_dev(data):
    assert evaluate(data / "nl4opt" / "dev.jsonl")["declaration_accuracy"] >= 0.92


def test_texts_that_cannot_be_solved_get_no_answer(data):
    assert evaluate(data / "lp-practice" / "not-solvable.jsonl")["wrongly_answered"] == 0


def test_both_shapes_of_nl4opt_file_convert(data):
    assert len(load_examples([data / "nl4opt" / "train.jsonl"])[0]) >= 650
    # Only converted here: the dev file has the extra fields of the official training file.
    assert len(load_examples([data / "nl4opt" / "dev.jsonl"])[0]) >= 85


def test_a_git_install_solves_dev_from_raw_text_without_pytorch(root, data, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path], check=True)
    scripts = tmp_path / "bin"
    subprocess.run([scripts / "pip", "install", "--quiet", f"git+{root.as_uri()}"], check=True)
    assert not list(tmp_path.glob("lib/*/site-packages/torch"))
    command = [scripts / "prosolve", "lp", "solve", data / "nl4opt" / "dev.jsonl", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert len(statuses) == 99
    assert "error" not in statuses
    assert statuses.count("unsure") <= 0.3 * 99
