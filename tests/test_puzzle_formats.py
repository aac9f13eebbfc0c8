import csv
import io
import json
import os

import numpy as np
import openpyxl
import pytest
import pyzipper

from prosolve import InputError
from prosolve.puzzle import load_questions
from prosolve.puzzle.formats import BadRow, parse_rows, read_rows

ROWS = [
    ["What has keys, but no locks?", "A door", "A piano", "A café"],
    ['What is "broken" when named?', "Silence", "Glass", ""],
    ["What runs and never walks?", "A hare", "A clock face", "A river"],
]
CLEAN = [
    ("What has keys, but no locks?", ("A door", "A piano", "A café"), 1),
    ('What is "broken" when named?', ("Silence", "Glass"), 0),
    ("What runs and never walks?", ("A hare", "A clock face", "A river"), 2),
]


def table(answers="BAC", heading=("question", "A", "B", "C", "answer")):
    return [list(heading), *([*row, answer] for row, answer in zip(ROWS, answers, strict=True))]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, name="questions.csv", encoding="utf-8"):
        if not isinstance(content, str):
            lines = (json.dumps(line) + "\n" for line in content)
            content = as_csv(content) if name.endswith(".csv") else "".join(lines)
        (tmp_path / name).write_bytes(content.encode(encoding))
        return [(q.text, q.choices, q.answer) for q in load_questions(tmp_path / name)]

    return load


@pytest.mark.parametrize(
    "answers",
    [
        "BAC",
        ["b)", "(a)", "Option C"],
        "213",
        "102",
        ["2.0", "1.0", "3.0"],
        ["a piano", " Silence. ", "A river"],
        ["B) A piano", "Silence", "3"],
    ],
)
def test_an_answer_is_a_letter_a_number_or_the_text(load, answers):
    assert load(table(answers)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_saved_spreadsheet_reads_like_a_clean_one(load, encoding, separator):
    heading = ("Question ", "Option 1", "Option 2", "Option 3", "Correct Answer")
    rows = table(heading=heading)
    rows = [["Quiz night"], [], *rows[:2], [""] * 5, *rows[2:]]
    assert load(as_csv(rows, delimiter=separator), encoding=encoding) == CLEAN


def test_a_fenced_table_and_one_with_no_rows(load):
    assert load(f"```csv\n{as_csv(table())}```\n") == CLEAN
    with pytest.raises(InputError, match="no questions"):
        list(parse_rows("question,A,B,answer\n"))


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes for the quizmaster"])
    sheet = book.create_sheet("Round 1")
    for row in [["Riddles"], *table([2, 1, 3]), ["Half of eight?", 4, 0.5, None, 1]]:
        sheet.append(row)
    book.save(tmp_path / "quiz.xlsx")
    found = [(q.text, q.choices, q.answer) for q in load_questions(tmp_path / "quiz.xlsx")]
    assert found == [*CLEAN, ("Half of eight?", ("4", "0.5"), 0)]


def test_lines_of_json_and_one_json_list(load):
    lines = [{"question": q, "choices": c, "answer": c[at]} for q, c, at in CLEAN]
    assert load(lines, "questions.jsonl") == CLEAN
    assert load(json.dumps(lines, indent=2), "questions.json") == CLEAN


def test_columns_of_wrong_options_do_not_give_the_answer_away(load):
    rows = [["question", "answer", "wrong 1", "wrong 2"], ["Which is wet?", "Sea", "Ash", "Tin"]]
    assert load(rows) == [("Which is wet?", ("Ash", "Sea", "Tin"), 1)]


def test_numbers_that_could_count_from_0_or_1_get_a_message(load):
    with pytest.raises(InputError, match=r"line 2: the answer '1' may mean 'A door' or 'A piano'"):
        load(table("112"))
    assert load(table("112", ("question", "A", "B", "C", "answer_number")))[0][2] == 0
    assert load(table("112", ("question", "A", "B", "C", "answer_index")))[0][2] == 1


def test_numbers_that_could_be_the_options_themselves_get_a_message(load):
    rows = [["question", "A", "B", "C", "answer"], ["One plus two?", "3", "1", "2", "3"]]
    with pytest.raises(InputError, match="may mean '2' or '3'"):
        load(rows)
    assert [answer for *_, answer in load([*rows, ["Two fives?", "7", "10", "9", "10"]])] == [0, 1]


def test_a_column_that_only_sounds_like_an_answer_gives_way(load):
    rows = [[*row, "label" if not at else "riddles"] for at, row in enumerate(table())]
    assert load(rows) == CLEAN


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["Why?", "Yes", "No", "", "C"], "line 5: the answer 'C' is none of its options"),
        (["Why?", "Yes", "No", "", ""], "line 5: the right answer is missing"),
        (["Why?", "Yes", "", "No", "A"], "line 5: option 2 has no text"),
        (["", "Yes", "No", "", "A"], "line 5: the question is missing"),
        (["Why?", "Yes", "", "", "A"], "line 5: a question needs 2 to 100 options"),
        (["Why", " then?", "Yes", "No", "So", "A"], "line 5: it has more cells than the heading"),
        (["Why? " * 5000, "Yes", "No", "", "A"], "line 5: .* the limit is 20,000"),
    ],
)
def test_a_bad_row_is_named_by_its_line(load, row, message):
    with pytest.raises(InputError, match=message):
        load([*table(), row])


def test_a_quotation_mark_that_is_never_closed_swallows_no_rows(load):
    with pytest.raises(InputError, match="line 2"):
        load('question,A,B,answer\n"Why?,Yes,No,A\nHow?,So,Thus,B\n')
    with pytest.raises(InputError, match="line 2"):
        load('question,A,B,answer\n"Why?,Yes,No,A\n"How, then?",So,Thus,B\n')


def test_a_bad_line_spoils_only_itself_when_answering():
    good = json.dumps({"id": "q", "question": "Why?", "choices": ["Yes", "No"]})
    rows = list(parse_rows(f'{good}\n{{"question\n{{"id": 9, "question": "So?"}}\n{good}'))
    assert [(row.id, isinstance(row, BadRow)) for row in rows] == [
        ("q", False),
        (2, True),
        (9, True),
        ("q", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "What has keys?\nA) A door\nB) A piano\n",
        "What has keys? (a) A door (b) A piano",
        "What has\nkeys?\n\n1. A door\n2. A piano",
        "7. What has keys?\nA. A door\nB. A piano",
    ],
)
def test_one_typed_question(text):
    (question,) = parse_rows(text)
    assert (question.text, question.choices) == ("What has keys?", ("A door", "A piano"))


def test_two_typed_questions_are_refused():
    with pytest.raises(InputError, match="one question"):
        list(parse_rows("Why?\nA) Yes\nB) No\n\nHow?\nA) So\nB) Thus"))


def test_the_public_layouts(load, tmp_path):
    stem = {"stem": "Why?", "choices": [{"label": "A", "text": "b"}, {"label": "B", "text": "so"}]}
    riddles = [{"question": stem, "answerKey": "B"}, {"question": stem, "answerKey": "A"}]
    assert load(riddles, "riddles.jsonl") == [("Why?", ("b", "so"), 1), ("Why?", ("b", "so"), 0)]

    (tmp_path / "train-labels.lst").write_text("1\n")
    physical = {"goal": "Dry a cup", "sol1": "Rinse it", "sol2": "Wipe it"}
    assert load([physical], "train.jsonl") == [("Dry a cup", ("Rinse it", "Wipe it"), 1)]
    social = {"context": "It won.", "question": "Mood?"}
    social |= {"answerA": "glad", "answerB": "sad", "answerC": "shy"}
    assert load([social], "train.jsonl") == [("It won. Mood?", ("glad", "sad", "shy"), 0)]

    ending = {"ctx_a": "Rain falls.", "ctx_b": "the dog", "endings": ["hides", "flies"], "label": 0}
    expected = [("Rain falls.", ("the dog hides", "the dog flies"), 0)]
    assert load([ending], "endings.jsonl") == expected
    rows = [["", "sent1", "sent2", *(f"ending{n}" for n in range(4)), "label"]]
    rows += [[0, "Rain falls.", "It", *"wxyz", 2]]
    assert load(rows) == [("Rain falls.", ("It w", "It x", "It y", "It z"), 2)]


def as_npy(rows, dtype=object):
    data = io.BytesIO()
    np.save(data, np.array(rows, dtype))
    return data.getvalue()


def test_brainteaser_inside_its_archive(tmp_path):
    rows = [{"question": "Why?", "choice_list": ["Yes \n", "No"]}] * 3
    with pyzipper.AESZipFile(tmp_path / "data.zip", "w", encryption=pyzipper.WZ_AES) as archive:
        archive.setpassword(b"brainteaser")
        archive.writestr("SP_test.npy", as_npy(rows))
        answers = [("SP-1", 1), ("SP-1_SR", 0), ("SP-1_CR", 1)]
        archive.writestr("SP_test_answer.npy", as_npy(answers, str))
    questions = load_questions(tmp_path / "data.zip" / "SP_test")
    assert [(q.group, q.variant, q.answer, q.choices[0]) for q in questions] == [
        ("SP-1", "ori", 1, "Yes"),
        ("SP-1", "sem", 0, "Yes"),
        ("SP-1", "con", 1, "Yes"),
    ]
    with pytest.raises(InputError, match="name a part"):
        load_questions(tmp_path / "data.zip")
    with pytest.raises(InputError, match="has no WP_test"):
        load_questions(tmp_path / "data.zip" / "WP_test")


def test_a_pickle_runs_no_code(tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    (tmp_path / "SP_train.npy").write_bytes(as_npy([Maker()]))
    with pytest.raises(InputError, match="not a file of BRAINTEASER"):
        list(read_rows(tmp_path / "SP_train.npy"))
    assert not (tmp_path / "made").exists()


@pytest.mark.external
@pytest.mark.parametrize(
    ("name", "count", "options"),
    [
        ("brainteaser/BTDATA.zip/SP_train", 507, 4),
        ("brainteaser/BTDATA.zip/SP_test", 120, 4),
        ("riddlesense/rs_train.jsonl", 3510, 5),
        ("commonsense_qa/train_rand_split.jsonl", 9741, 5),
        ("social_iqa/train.jsonl", 33410, 3),
        ("piqa/valid.jsonl", 1838, 2),
        ("hellaswag/hellaswag.jsonl", 1000, 4),
        ("swag/val.csv", 91, 4),
    ],
)
def test_the_real_public_sets(data, name, count, options):
    questions = load_questions(data / name)
    assert len(questions) == count
    assert {question.answer for question in questions} == set(range(options))
