import json
import random
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

import prosolve
from prosolve.lp.readers.pointer.model import PointerModel
from prosolve.runtime.folder import SHIPPED
from prosolve.training import trainer
from prosolve.training.lp.calibration import least_confidence
from prosolve.training.lp.marks import parse_problems
from prosolve.training.lp.pointer.export import export_network
from prosolve.training.lp.pointer.network import PointerNetwork
from prosolve.training.lp.pointer.recipe import Settings, train_pointer
from prosolve.training.lp.pointer.targets import encode_example

TOY = """\
=== domain: toys; whole: all
[Kites|a] earn $[3|pay: a] and [drums|b] earn $[5|pay: b]. At most [9|all <= #] toys fit. \
At least [4|a >= #] [kites|a] are due. [Maximize|max pay] earnings.
"""


@pytest.fixture
def base(tmp_path, monkeypatch):
    """A tiny random encoder, with the shipped vocabulary."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    torch.manual_seed(0)
    config = BertConfig(
        hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64
    )
    BertModel(config).save_pretrained(tmp_path / "base")
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "lp" / "tokenizer.json"))
    tokenizer.save_pretrained(tmp_path / "base")
    (tmp_path / "toy.txt").write_text(TOY)
    return tmp_path / "base"


def train_toy(base, steps):
    toy = [base.parent / "toy.txt"]
    settings = Settings(
        str(base), steps, batch_size=2, encoder_rate=5e-3, drill_steps=0, generated_share=0
    )
    train_pointer(toy, toy, base.parent / "model", settings)
    return base.parent / "model"


def test_a_tiny_model_learns_a_toy_problem(base):
    model = train_toy(base, 200)
    result = prosolve.solve(parse_problems(TOY)[0].text, model=model, best_guess=True)
    assert (result.objective, result.values) == (37, {"kites": 4, "drums": 5})


def test_a_stopped_run_resumes_to_the_same_weights(base, monkeypatch):
    monkeypatch.setattr(trainer, "_CHECKPOINT_STEPS", 3)
    shutil.rmtree(train_toy(base, 6))
    (last,) = base.parent.glob("cache/prosolve/*/checkpoint-6")
    unbroken = {name: w.clone() for name, w in load_file(last / "model.safetensors").items()}
    (last / "trainer_state.json").unlink()
    train_toy(base, 6)
    torch.testing.assert_close(load_file(last / "model.safetensors"), unbroken, rtol=0, atol=0)


def test_the_export_agrees_with_pytorch(base, tmp_path):
    network = PointerNetwork(str(base))
    export_network(network, tmp_path)
    tokenizer = Tokenizer.from_file(shutil.copy(SHIPPED / "lp" / "tokenizer.json", str(tmp_path)))
    tokens, arrays = encode_example(tokenizer, parse_problems(TOY)[0], random.Random(0))
    shutil.copy(SHIPPED / "lp" / "wording.npy", tmp_path)
    exported = PointerModel(tmp_path)

    def in_pytorch(module, *inputs):
        return [out[0].detach().numpy() for out in module(*(torch.tensor(x)[None] for x in inputs))]

    tagged = in_pytorch(network.tagger, tokens.ids, tokens.shapes)
    linked = in_pytorch(network.linker, tagged[0], tokens.places, arrays["nodes"])
    found = exported.tagger.run(ids=tokens.ids, shapes=tokens.shapes)
    found += exported.linker.run(tokens=tagged[0], places=tokens.places, nodes=arrays["nodes"])
    for actual, expected in zip(found, tagged + linked, strict=True):
        np.testing.assert_allclose(actual, expected, atol=0.1)


def test_the_command_writes_a_folder_and_never_overwrites_it(base, run, record, tmp_path):
    (records := tmp_path / "records.jsonl").write_text(json.dumps(record))
    out = tmp_path / "model"
    command = ["lp", "train", "--method", "pointer", "--base", base, "--max-steps", 2, "--out", out]
    command += ["--train", records, "--train", tmp_path / "toy.txt", "--dev", records]
    assert run(*command).status == 0
    manifest = json.loads((out / "manifest.json").read_text())
    assert [source["problems"] for source in manifest["data"].values()] == [1, 1]
    assert "records.jsonl" in (out / "README.md").read_text()
    assert run("lp", "formulate", records, "--json", "--model", out).lines[0]["id"] == "nursery"
    assert "is not empty" in run(*command).err


def test_calibration_stops_where_answers_go_wrong():
    answers = [(0.98, True)] * 60 + [(0.96, True)] * 20 + [(0.95, False)] * 20 + [(0.6, True)]
    assert least_confidence(answers) == 0.96
    assert least_confidence(answers[:5]) == 0.93
