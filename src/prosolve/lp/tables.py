"""A problem's data from a CSV or Excel file, as the table that a person would have pasted."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import read_text
from prosolve.workbooks import cell_text, is_workbook, visible_sheets

MAX_BYTES = 2_000_000
MAX_CELLS = 20_000

# A cell with one number, and perhaps a currency or a unit.
_AMOUNT = re.compile(r"(?:[^\w.,]|[A-Z]{3}|Rs\.?)*+(\d(?:[.,' ’]?\d)*+)\D*+")
_GROUPING_SPACE = re.compile(r"[ '’](?=\d{3}(?!\d))")
_COMMA_IS_DECIMAL = re.compile(r"^0,|,(?:\d\d?|\d{4,})$|\..*[.,]")
_POINT_IS_DECIMAL = re.compile(r"^0\.|\.(?:\d\d?|\d{4,})$|,.*[.,]")


def read_table(path: Path) -> str:
    """Tab-separated lines, with every visible sheet of a workbook."""
    if (size := path.stat().st_size) > MAX_BYTES:
        raise InputError(f"{path} has {size:,} bytes and the limit for a table is {MAX_BYTES:,}")
    sheets = _workbook(path) if is_workbook(path) else [_csv(path)]
    if not (tables := [table for rows in sheets if (table := _as_text(rows))]):
        raise InputError(f"{path} is empty")
    return "\n\n".join(tables)


def _as_text(rows: list[list[str]]) -> str:
    filled = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    lines = ("\t".join(row[c] if c < len(row) else "" for c in filled) for row in rows if any(row))
    return "\n".join(line if "\t" in line.strip() else line.rstrip("\t") for line in lines)


def _tidy(cell: str) -> str:
    """Plain spaces, and no full-width forms. Normalising it all would turn "1½" into "11/2"."""
    return " ".join(re.sub("[！-～]", lambda c: unicodedata.normalize("NFKC", c[0]), cell).split())


def _csv(path: Path) -> list[list[str]]:
    text = re.sub(r"\Asep=.\s*\n|^```\w*\s*$", "", read_text(path), flags=re.MULTILINE)
    lines = re.sub(r'"[^"]*"', "x", text).splitlines()
    # Titles do not vote. Commas come last: where they do not separate, they may mark decimals.
    lines = [line for line in lines if re.search(r"[\t;|]|,\S|, *\W?\d", line)]
    separator = next((s for s in "\t;|" if 2 * sum(s in line for line in lines) > len(lines)), ",")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        rows = [[_tidy(cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}") from None
    if sum(map(len, rows)) > MAX_CELLS:
        raise InputError(f"{path} has more cells than the limit of {MAX_CELLS:,}")
    if rows and text.count('"') % 2 and separator in "".join(rows[-1]):
        raise InputError(f"{path}: row {len(rows)} opens a quotation mark that is never closed")
    if separator == ",":
        _check_widths(path, rows)
    plain = _plain_numbers(path, [cell for row in rows for cell in row], separator == ";")
    return [[plain.get(cell, cell) for cell in row] for row in rows]


def _check_widths(path: Path, rows: list[list[str]]) -> None:
    """An unquoted "1,200" or "2,5" splits in two and pushes the later cells out of line."""
    width = 0
    for number, row in enumerate(rows, 1):
        if 1 < width < len(row) and any(row[width:]) and re.search(r"\d,\d", ",".join(row)):
            raise InputError(
                f"{path}: row {number} has {len(row)} cells under a heading of {width}: put "
                "quotation marks around cells that hold a comma"
            )
        width = max(width, len(row)) if any(row) else 0


def _plain_numbers(path: Path, cells: list[str], is_european: bool) -> dict[str, str]:
    """Each cell that holds an amount, with a decimal point and no grouping."""
    amounts = {cell: match[1] for cell in cells if (match := _AMOUNT.fullmatch(cell))}
    amounts = {cell: n for cell, n in amounts.items() if not re.search(r"\.\d\d?\.", n)}  # Dates.
    comma = next((cell for cell, n in amounts.items() if _COMMA_IS_DECIMAL.search(n)), None)
    point = next((cell for cell, n in amounts.items() if _POINT_IS_DECIMAL.search(n)), None)
    if comma and point:
        raise InputError(f"{path} has both '{comma}' and '{point}': use one decimal mark")
    unclear = next((c for c, n in amounts.items() if re.fullmatch(r"\d{1,3}[.,]\d{3}", n)), None)
    if is_european and unclear and not (comma or point):
        raise InputError(
            f"{path}: '{unclear}' may be a decimal or thousands: save numbers without grouping"
        )
    marks = str.maketrans(",", ".", ".") if comma else str.maketrans("", "", ",")
    return {
        c: c.replace(n, _GROUPING_SPACE.sub("", n).translate(marks)) for c, n in amounts.items()
    }


def _workbook(path: Path) -> Iterator[list[list[str]]]:
    for sheet in visible_sheets(path, MAX_CELLS):
        cells = (cell for row in sheet.iter_rows() for cell in row)
        typed = [_tidy(cell.value) for cell in cells if isinstance(cell.value, str)]
        plain = _plain_numbers(path, typed, is_european=False)
        rows = [[_plain_cell(cell, plain) for cell in row] for row in sheet.iter_rows()]
        for merged in sheet.merged_cells.ranges:  # A merged amount holds for each of its cells.
            if _AMOUNT.fullmatch(shared := rows[merged.min_row - 1][merged.min_col - 1]):
                for row_number, column in merged.cells:
                    rows[row_number - 1][column - 1] = shared
        yield rows


def _plain_cell(cell: Any, plain: dict[str, str]) -> str:
    text = _tidy(cell_text(cell))
    return plain.get(text, text) if isinstance(cell.value, str) else text
