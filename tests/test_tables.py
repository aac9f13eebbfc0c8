"""CSV and Excel files become tab-separated text, or a message that names the cause."""

from datetime import datetime

import openpyxl
import pytest

from prosolve.errors import InputError
from prosolve.lp.tables import MAX_BYTES, read_table

TABLE = "Item\tHours\tWood\nCafé table\t2.5\t1200\nChair\t1\t350"
COMMAS = TABLE.replace("\t", ",")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(rows, edit=lambda sheet: None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        edit(book.active)
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return save


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        COMMAS,
        COMMAS.replace("\n", "\r\n").encode("utf-8-sig"),
        COMMAS.encode("utf-16"),
        COMMAS.encode("windows-1252"),
        COMMAS.replace(",", ", ").replace("\n", "\n\n"),
        COMMAS.replace("1200", '"1,200"'),
        COMMAS.replace("2.5", '"2,5"'),
        COMMAS.replace("2.5", "２．５"),
        COMMAS.replace("Café table", '"Café\ntable"'),
        f"```csv\n{COMMAS}\n```\n",
        "sep=;\n" + COMMAS.replace(",", ";"),
        COMMAS.replace(",", ";").replace("1200", "1,200"),
        *(
            COMMAS.replace(",", ";").replace("2.5", "2,5").replace("1200", f"1{mark}200")
            for mark in ". '\u00a0\u202f"
        ),
    ],
)
def test_forms_of_one_csv_file(saved, content):
    assert read_table(saved(content)) == TABLE


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Plan\nMay\nDraft\nItem;Cost\nHay;0,3 €", "Plan\nMay\nDraft\nItem\tCost\nHay\t0.3 €"),
        (",A,B\nHay,,3\n,,\n", "\tA\tB\nHay\t\t3"),
        ('Item;Cost\nMix 1,2;0,5\n5" pipe;2', 'Item\tCost\nMix 1,2\t0.5\n5" pipe\t2'),
        ("Day;Cost\n01.02.2024;0,5", "Day\tCost\n01.02.2024\t0.5"),
    ],
)
def test_titles_gaps_and_names_are_kept(saved, content, expected):
    assert read_table(saved(content)) == expected


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("Item;Wood\nTable;1.200", "a.csv", "'1.200' may be a decimal or thousands"),
        ("Item;A;B\nTable;2,5;0.75", "a.csv", "both '2,5' and '0.75'"),
        ("Item,Wood\nTable,1,200", "a.csv", "row 2 has 3 cells"),
        ('Item,Wood\n"Table,5\nChair,3', "a.csv", "never closed"),
        ("\n,,\n", "a.csv", "is empty"),
        (b"\x00\x01\x02", "a.csv", "binary"),
        ("Item", "a.xls", "save it as .xlsx"),
        ("Item", "a.xlsx", "not an Excel workbook"),
        pytest.param("x" * (MAX_BYTES + 1), "a.csv", "limit", id="oversized"),
    ],
)
def test_refusals_name_the_cause(saved, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(content, name))


@pytest.mark.parametrize("row", [[2.5, 1200], ["2,5", "1.200"], ["2,5", "1\u00a0200"]])
def test_workbook_numbers_stored_as_numbers_or_text(workbook, row):
    rows = [[], [None, "Item", "Hours", "Wood"], [None, "Café table", *row]]
    assert read_table(workbook([*rows, [None, "Chair", 1, 350]])) == TABLE


@pytest.mark.parametrize(
    ("value", "style", "expected"),
    [
        (0.07, "0%", "7%"),
        (7, '0"%"', "7%"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (datetime(2024, 2, 1), "yyyy-mm-dd", "2024-02-01"),
    ],
)
def test_workbook_number_formats(workbook, value, style, expected):
    path = workbook([[value]], lambda sheet: setattr(sheet["A1"], "number_format", style))
    assert read_table(path) == expected


def test_merged_amounts_repeat_and_hidden_sheets_are_skipped(workbook):
    def edit(sheet):
        sheet.merge_cells("B2:C2")
        sheet.parent.create_sheet().append(["Stock", 9])
        hidden = sheet.parent.create_sheet()
        hidden.append(["Old", 8])
        hidden.sheet_state = "hidden"

    path = workbook([["Item", "A", "B"], ["Cost", 5]], edit)
    assert read_table(path) == "Item\tA\tB\nCost\t5\t5\n\nStock\t9"


@pytest.mark.parametrize(("value", "cause"), [("=1+1", "no saved value"), ("#DIV/0!", "#DIV/0!")])
def test_workbook_cells_without_a_value_are_named(workbook, value, cause):
    with pytest.raises(InputError, match=f"B1 .*{cause}"):
        read_table(workbook([["Cost", value]]))
