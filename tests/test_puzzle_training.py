import itertools
import json
import random
import shutil
import socket
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from prosolve import InputError, puzzle
from prosolve.puzzle.question import Question
from prosolve.training import trainer
from prosolve.training.puzzle import heads, learning
from prosolve.training.puzzle.batches import Batches
from prosolve.training.puzzle.settings import METHODS, choose_settings

RIGHT, WRONG = ["sun", "moon", "star"], ["mud", "tin", "ash", "oak"]
FILLERS = "one two three four five six seven eight nine ten".split()
SMALL = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
SMALL |= {"intermediate_size": 64, "max_position_embeddings": 64, "pad_token_id": 0}
CONFIGS = {
    "bert": SMALL,
    "roberta": SMALL | {"max_position_embeddings": 514},
    "albert": SMALL | {"embedding_size": 16},
    "deberta-v2": SMALL | {"relative_attention": True, "pooler_hidden_size": 32},
    "mpnet": SMALL | {"pad_token_id": 1},
    "t5": {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    | {"decoder_start_token_id": 0, "eos_token_id": 3, "dropout_rate": 0},
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def base(tmp_path):
    def base(family):
        """A tiny random model, with a word for a token."""
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "|", *RIGHT, *WRONG, *FILLERS]
        tokenizer = Tokenizer(models.WordLevel({w: n for n, w in enumerate(words)}, "[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.post_processor = processors.TemplateProcessing(
            "[CLS] $A [SEP]", "[CLS] $A [SEP] $B [SEP]", [("[CLS]", 2), ("[SEP]", 3)]
        )
        folder = tmp_path / family
        fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]")
        fast.save_pretrained(folder)
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(family, vocab_size=len(words), **CONFIGS[family])
        kind = transformers.AutoModelForSeq2SeqLM if family == "t5" else transformers.AutoModel
        kind.from_config(config).save_pretrained(folder)
        return str(folder)

    return base


def write_toy(path, count, seed=0, most_wrong=3):
    """Questions of 2 to 4 options, in which the thing that shines is right."""
    rng, lines = random.Random(seed), []
    for number in range(count):
        right = rng.choice(RIGHT)
        choices = [right, *rng.sample(WRONG, rng.randint(1, most_wrong))]
        rng.shuffle(choices)
        text = " ".join(rng.choices(FILLERS, k=rng.randint(8, 12)))
        lines.append({"question": text, "choices": choices, "answer": right, "group": number // 2})
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.fixture
def toy(tmp_path):
    return write_toy(tmp_path / "toy.jsonl", 48)


@pytest.mark.parametrize(
    ("method", "family"),
    [
        ("binary", "mpnet"),
        ("triplet", "mpnet"),
        ("kfold-triplet", "mpnet"),
        ("encoder", "albert"),
        ("encoder", "roberta"),
        ("encoder", "deberta-v2"),
        ("t5", "t5"),
        ("one-pass", "bert"),
        ("one-pass", "roberta"),
    ],
)
def test_a_tiny_model_learns_a_toy_set(method, family, base, toy, tmp_path, run):
    out = tmp_path / "model"
    command = ["puzzle", "train", "--method", method, "--base", base(family), "--train", toy]
    options = ["--batch-size", 8, "--learning-rate", 0.01, "--epochs", 10, "--out", out]
    assert run(*command, *options).status == 0
    shutil.rmtree(tmp_path / family)  # A model folder stands alone.
    unseen = write_toy(tmp_path / "unseen.jsonl", 20, seed=1)
    (scores,) = run("puzzle", "eval", unseen, "--model", out, "--json").lines
    assert scores["overall"] >= 0.9
    assert (scores["options_only"]["overall"], scores["seen_in_training"]) == (1, 0)
    assert "toy.jsonl" in (out / "README.md").read_text()
    assert not list((tmp_path / "cache").rglob("*.safetensors"))
    with pytest.raises(InputError, match="word pieces"):
        puzzle.answer("one " * 1100, ["sun", "mud"], model=out)


def test_the_export_agrees_with_pytorch_and_ignores_order(base, toy, tmp_path):
    settings = replace(METHODS["one-pass"], base=base("bert"), learning_rate=1e-3, max_steps=5)
    model = learning.learn(settings, [puzzle.load_questions(toy)], tmp_path / "checkpoints")
    options = {"base": settings.base, "learning_rate": 1e-3, "max_steps": 5}
    puzzle.train(toy, tmp_path / "model", method="one-pass", **options)
    choices = ("sun", "mud", "tin ash")
    expected = model.probabilities(Question("one two", choices))
    found = [
        dict(zip(order, answer.probabilities, strict=True))
        for order in itertools.permutations(choices)
        for answer in [puzzle.answer("one two", order, model=tmp_path / "model")]
    ]
    assert all(chances == found[0] for chances in found)
    assert list(found[0].values()) == pytest.approx(expected, abs=0.01)


def test_batches_are_balanced_and_option_counts_evened(base):
    main = [Question("one", ("sun", "mud", "tin"), 0)] * 3
    many = [Question("two", (*WRONG, "moon"), 4)] * 50
    few = [Question("three", ("mud", "star"), 1)] * 500
    settings = replace(METHODS["encoder"], base=base("bert"), batch_size=12)
    batches = Batches(learning.new_model(settings), [main, many, few], settings)
    for step in range(20):
        found = Counter((q.choices[q.answer], len(q.choices)) for q in batches.questions(step))
        assert found == {("sun", 3): 4, ("moon", 3): 4, ("star", 2): 4}


def test_each_text_is_embedded_once_across_folds(base, toy, monkeypatch):
    embedded, embed = Counter(), heads.TripletHead._embed

    def counting(self, texts):
        embedded.update(texts)
        return embed(self, texts)

    monkeypatch.setattr(heads.TripletHead, "_embed", counting)
    puzzle.cross_validate(toy, method="triplet", base=base("mpnet"), folds=2, max_steps=2)
    assert set(embedded.values()) == {1}


def test_overlapping_questions_are_dropped_and_counted(base, toy, tmp_path):
    held = write_toy(tmp_path / "held.jsonl", 5)  # The toy set's first five.
    options = {"method": "binary", "base": base("mpnet"), "max_steps": 1}
    manifest = puzzle.train(toy, tmp_path / "clean", with_sets=held, hold_out=held, **options)
    assert manifest.settings["dropped_overlaps"] == 10
    assert puzzle.evaluate(held, model=tmp_path / "clean")["seen_in_training"] == 0
    puzzle.train(toy, tmp_path / "leaky", **options)
    assert puzzle.evaluate(held, model=tmp_path / "leaky")["seen_in_training"] == 5


def test_a_grid_is_cross_validated_and_finished_folds_are_kept(base, toy, run, monkeypatch):
    command = ["puzzle", "cv", "--method", "triplet", "--base", base("mpnet"), "--train", toy]
    command += ["--with", toy, "--folds", 2, "--repeats", 2, "--epochs", 3]
    command += ["--learning-rate", 1e-9, 0.01, "--json"]
    best, worst = lines = run(*command).lines
    assert (best["learning_rate"], len(best["overall_by_seed"])) == (0.01, 2)
    assert best["overall"] > 0.9 > worst["overall"]
    assert best["dropped_overlaps"] == 48
    monkeypatch.delattr(learning, "fit")
    assert run(*command).lines == lines


def test_a_stopped_run_resumes_to_the_same_weights(base, toy, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_CHECKPOINT_STEPS", 3)
    options = {"method": "encoder", "base": base("bert"), "batch_size": 12, "max_steps": 6}
    puzzle.train(toy, tmp_path / "unbroken", **options)
    questions, steps = Batches.questions, []

    def stopping(self, step):
        steps.append(step)
        if step == 5 and steps.count(5) == 1:
            raise KeyboardInterrupt
        return questions(self, step)

    monkeypatch.setattr(Batches, "questions", stopping)
    with pytest.raises(KeyboardInterrupt):
        puzzle.train(toy, tmp_path / "resumed", **options)
    assert not (tmp_path / "resumed").exists()
    puzzle.train(toy, tmp_path / "resumed", **options)
    assert steps[steps.index(5) + 1] == 3
    weights = [load_file(tmp_path / name / "model.safetensors") for name in ("resumed", "unbroken")]
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_two_processes_learn_what_one_does(base, toy, tmp_path, run):
    command = ["puzzle", "train", "--method", "triplet", "--base", base("mpnet"), "--train", toy]
    command += ["--max-steps", "8", "--out"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu"]
    launch += ["--num_processes", "2", "--main_process_ip", "127.0.0.1"]
    launch += ["--main_process_port", port, "-m", "prosolve"]
    subprocess.run([*launch, *command, tmp_path / "two"], check=True, timeout=300)
    run(*command, tmp_path / "one")
    weights = [load_file(tmp_path / name / "head.safetensors") for name in ("one", "two")]
    # One step moves a weight by 0.001, and bf16 blurs a few of them.
    assert (weights[0]["weight"] - weights[1]["weight"]).abs().mean() < 1e-4


def test_each_family_gets_its_papers_settings():
    def chosen(method, base):
        unset = dict.fromkeys(("batch_size", "learning_rate", "epochs", "max_steps"))
        settings = choose_settings(method, base, seed=0, **unset)
        return settings.batch_size, settings.learning_rate, settings.epochs

    assert chosen("encoder", "microsoft/deberta-v3-large") == (48, 11e-6, 4)
    assert chosen("encoder", "FacebookAI/roberta-large") == (64, 1e-5, 4)
    assert chosen("t5", "allenai/unifiedqa-v2-t5-large-1363200") == (8, 4e-4, 4)
    assert chosen("binary", None) == (4, 1e-3, 10)


def test_files_with_test_questions_are_never_trained_on(tmp_path):
    with pytest.raises(InputError, match="test questions"):
        puzzle.train(tmp_path / "sentence_puzzle.npy", tmp_path / "model", method="binary")
