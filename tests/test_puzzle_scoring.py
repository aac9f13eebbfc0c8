import json
import random

import pytest

from prosolve import InputError, puzzle
from prosolve.puzzle.baseline import OptionsOnly
from prosolve.puzzle.folds import assign_folds
from prosolve.puzzle.metrics import score
from prosolve.puzzle.overlap import overlapping, trigrams
from prosolve.puzzle.question import Question

CHOICES = ["Yes", "No", "None of above."]
IDS = [f"P-{group}{ending}" for group in range(2) for ending in ("", "_SR", "_CR")]


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.fixture
def questions(tmp_path):
    lines = (
        {"id": name, "question": "Why?", "choices": CHOICES, "answer": letter}
        for name, letter in zip(IDS, "AAACCB", strict=True)
    )
    return write_lines(tmp_path / "questions.jsonl", lines)


def saved(path, picks):
    return write_lines(path, ({"id": n, "index": p} for n, p in zip(IDS, picks, strict=True)))


def test_every_measure(questions, tmp_path):
    scores = puzzle.evaluate(questions, predictions=saved(tmp_path / "p", [0, 0, 1, 2, None, 1]))
    expected = {"overall": 4 / 6, "ori": 1, "sem": 0.5, "con": 0.5, "ori_sem": 0.5}
    expected |= {"ori_sem_con": 0, "none_of_above": 0.5, "false_answers": 2, "false_groups": 2}
    assert {name: scores[name] for name in expected} == expected
    assert scores["unanswered"] == 1
    assert all(low <= scores[name] <= high for name, (low, high) in scores["intervals"].items())


def test_copies_within_a_group_do_not_narrow_the_interval():
    def interval(group_of):
        asked = [Question("Why?", ("Yes", "No"), 0, group=group_of(n)) for n in range(300)]
        return score(asked, [[n // 3 % 2 for n in range(300)]], None)["intervals"]["overall"]

    assert interval(str) == pytest.approx([0.444, 0.556], abs=0.001)
    assert interval(lambda n: str(n // 3)) == pytest.approx([0.403, 0.597], abs=0.001)


def test_seeds_are_averaged():
    asked = [Question("Why?", ("Yes", "No"), 0, group=name) for name in "ab"]
    scores = score(asked, [[0, 0], [0, 1]], [1, 1])
    assert (scores["overall"], scores["false_answers"], scores["groups"]) == (0.75, 0.5, 2)
    assert scores["options_only"] == {"overall": 0}


def test_shared_errors(questions, tmp_path, run):
    first, second = saved(tmp_path / "a", [1, 0, 0, 0, 2, 1]), saved(tmp_path / "b", [1] * 6)
    (errors,) = run("puzzle", "compare", questions, first, second, "--json").lines
    assert errors == {
        "both": ["P-0", "P-1"],
        "first_only": [],
        "second_only": ["P-0_SR", "P-0_CR", "P-1_SR"],
        "groups_in_both": ["P-0", "P-1"],
    }
    assert "both (2): P-0, P-1" in run("puzzle", "compare", questions, first, second).out


def test_predictions_for_other_questions_are_refused(questions, tmp_path):
    with pytest.raises(InputError, match="none of its options"):
        puzzle.evaluate(questions, predictions=saved(tmp_path / "p", [7] * 6))
    with pytest.raises(InputError, match="no prediction for P-0"):
        puzzle.evaluate(questions, predictions=write_lines(tmp_path / "q", [{"id": 1, "index": 0}]))


def test_the_baseline_finds_a_tell_in_the_options():
    rng = random.Random(0)

    def asked():
        choices = [f"{rng.random():.3f} {word}" for word in ("because", "maybe", "never")]
        order = rng.sample(choices, 3)
        return Question("Why?", tuple(order), order.index(choices[0]))

    baseline = OptionsOnly.fit([asked() for _ in range(40)])
    assert all(
        baseline.pick(question) == question.answer for question in (asked() for _ in range(9))
    )


def test_overlap_goes_by_wording_and_for_short_stems_by_options_too():
    def asked(text, *choices):
        return Question(text, choices or ("Yes", "No"))

    scored = [
        asked("What has a neck but no head, and wears a cap?"),
        asked("Which is largest?", "The red sun", "The pale moon"),
    ]
    trained = [
        asked("Riddle: what has a neck but no head and wears a hat"),
        asked("What has a bed but never sleeps, and runs all day?"),
        asked("Which is largest?", "A field mouse", "A blue whale"),
        asked("Which is largest?", "The pale moon", "The red sun"),
    ]
    assert overlapping(map(trigrams, trained), scored) == ({0, 3}, {0, 1})


def test_folds_keep_groups_whole():
    asked = [Question("Why?", ("Yes", "No"), group=str(n % 10)) for n in range(30)]
    folds = assign_folds(asked, 5)
    assert folds[:10] == folds[10:20] == folds[20:]
    assert sorted(folds[:10]) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4]
    with pytest.raises(InputError, match="10 groups"):
        assign_folds(asked, 11)


def test_an_llm_gives_its_option_and_its_reasons(server):
    verdict = '{"option_number": "2", "explanation": "It {cannot} be."}'
    server.replies = [f'Take {{"a": 1}} first.\n```json\n{verdict}\n```']
    found = puzzle.answer("Why?", CHOICES, llm="riddler")
    assert found == puzzle.Answer("No", 1, None, "It {cannot} be.")
    (request,) = server.requests
    assert request["temperature"] == 0
    assert "Why?\n1) Yes\n2) No\n3) None of above." in request["messages"][0]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        "It is option 2.",
        '{"option_number": 4}',
        '{"option_number": 0}',
        '{"option_number": true}',
        '{"option_number": 1} or {"option_number": 2}',
    ],
)
def test_an_unreadable_reply_is_an_error_and_no_guess(server, run, reply):
    server.replies = [reply, '{"option_number": 1}']
    line = json.dumps({"question": "Why?", "choices": CHOICES}) + "\n"
    done = run("puzzle", "answer", "-", "--llm", "riddler", "--json", stdin=2 * line.encode())
    assert (done.status, [line["index"] for line in done.lines]) == (1, [None, 0])
    assert "does not name one option" in done.err


def test_a_server_that_fails_gives_no_score(server, run, questions):
    server.replies = [(401, "{}")]
    done = run("puzzle", "eval", questions, "--llm", "riddler")
    assert (done.status, done.out) == (1, "")


def test_saved_predictions_score_the_same(server, run, questions, tmp_path):
    server.replies = ['{"option_number": 1}']
    command = "puzzle", "eval", questions, "--predictions", tmp_path / "saved.jsonl"
    first = run(*command, "--llm", "riddler")
    assert "overall        0.500" in first.out
    assert run(*command).out == first.out
    assert "exists" in run(*command, "--llm", "riddler").err
