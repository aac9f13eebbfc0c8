import json
import shutil
import subprocess
import sys

import pytest

import prosolve
from prosolve.runtime.folder import SHIPPED

ALGEBRA = "max 3x + 2y s.t. x + y <= 4, x <= 3"


def lines(*values):
    return "".join(v if isinstance(v, str) else json.dumps(v) + "\n" for v in values).encode()


def test_json_is_the_python_result(run, workshop):
    done = run("lp", "solve", "-", "--json", stdin=workshop.encode())
    assert (done.status, done.lines) == (0, [{"id": 1, **prosolve.solve(workshop).to_json()}])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_as_people_save_them(run, workshop, encoding, newline):
    saved = workshop.replace("$", "€").replace("\n", newline).replace("30 ", "30\u00a0")
    assert (
        run("lp", "solve", "-", "--json", stdin=saved.encode(encoding)).lines[0]["objective"] == 962
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\xef\xbb\xbf", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"word " * 5000, "limit is 20,000"),
        (b"word " * 50_000, "limit of 20,000"),
        (b"A shop makes desks and beds. A desk needs " + b"1, " * 600, "limit is 500"),
        (b"9" * 5000, "limit is 99"),
    ],
    ids=range(7),
)
def test_bad_input_gets_one_line(run, content, cause):
    done = run("lp", "solve", "-", stdin=content)
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert cause in done.err


def test_a_missing_file(run, tmp_path):
    done = run("lp", "solve", tmp_path / "gone.txt")
    assert done.status == 1
    assert "gone.txt: No such file" in done.err


def test_a_bad_line_spoils_only_itself(run):
    batch = lines(
        {"id": "a", "text": ALGEBRA},
        "{oops\n\n",
        {"text": 5},
        [],
        {"text": "\0"},
        {"text": ALGEBRA},
    )
    done = run("lp", "solve", "-", "--jsonl", "--json", stdin=batch)
    assert done.status == 1
    assert [(line["id"], line["status"]) for line in done.lines] == [
        ("a", "optimal"),
        *((number, "error") for number in (2, 4, 5, 6)),
        (7, "optimal"),
    ]


def test_exit_statuses(run):
    assert run("lp", "solve", "-", stdin=b"Good morning.").status == 3
    assert run("lp", "solve", "-", stdin=b"max x + y s.t. x - y <= 1").status == 0
    with pytest.raises(SystemExit, match="2"):
        run("lp", "solve", "-", "--integer", "--continuous")


def test_formulate_and_score_its_output(run, record, tmp_path):
    (records := tmp_path / "records.jsonl").write_bytes(lines(record))
    (line,) = run("lp", "formulate", records, "--json").lines
    assert (line["id"], line["objective"], len(line["constraints"])) == ("nursery", [9, 5], 3)
    (saved := tmp_path / "saved.jsonl").write_bytes(lines(line | {"objective": [0, 0]}))
    done = run("lp", "eval", records, "--json", "--predictions", saved)
    assert done.lines[0]["declaration_accuracy"] == 0.75
    assert "no model is run" in done.err


def test_formulate_goes_on_after_a_bad_record(run, record):
    done = run("lp", "formulate", "-", "--json", stdin=lines({"x": {"document": "a"}}, record))
    assert [line.get("status") for line in done.lines] == ["error", None]
    assert done.status == 1


def test_eval_of_optima_saves_predictions(run, tmp_path):
    (problems := tmp_path / "problems.jsonl").write_bytes(
        lines(
            {"text": ALGEBRA, "objective": 11},
            {"text": ALGEBRA, "objective": 11.4, "rounded": True},
            {"text": ALGEBRA, "objective": 11.4},
            {"text": "Good morning.", "objective": 1},
            {"text": "Good evening."},
        )
    )
    saved = tmp_path / "saved.jsonl"
    (scores,) = run("lp", "eval", problems, "--json", "--predictions", saved).lines
    assert scores == {
        "problems": 4,
        "optimum_accuracy": 0.5,
        "answered": 0.75,
        "wrong_among_answered": 1 / 3,
        "texts_to_refuse": 1,
        "wrongly_answered": 0,
    }
    assert run("lp", "eval", problems, "--json", "--predictions", saved).lines == [scores]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("manifest.json", "{", "damaged"),
        ("manifest.json", '{"format_version": 99}', "upgrade prosolve"),
        ("linker.onnx", "junk", "damaged"),
    ],
)
def test_bad_model_folders(run, workshop, tmp_path, name, content, cause):
    folder = shutil.copytree(SHIPPED / "lp", tmp_path / "model")
    (folder / name).write_text(content)
    done = run("lp", "solve", "-", "--model", folder, stdin=workshop.encode())
    assert done.status == 1
    assert cause in done.err


def test_solving_needs_no_pytorch_and_no_network(workshop):
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event == 'socket.connect' and sys.exit('network'))\n"
        "sys.modules.update(torch=None, transformers=None, openai=None)\n"
        "from prosolve.cli.main import main\n"
        "sys.exit(main(['lp', 'solve', '-']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input=workshop, text=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Maximum: 962")


def test_training_without_its_extra_gives_the_install_command(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    done = run(
        "lp", "train", "--method", "pointer", "--train", "a", "--dev", "b", "--out", tmp_path
    )
    assert done.status == 1
    assert 'pip install ".[train]"' in done.err
