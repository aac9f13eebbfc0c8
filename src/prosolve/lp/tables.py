"""A problem's data from a CSV or Excel file, as the table that a person would have pasted."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from prosolve.errors import InputError
from prosolve.files import read_text

MAX_BYTES = 2_000_000
MAX_CELLS = 20_000


def read_table(path: Path) -> str:
    """Tab-separated lines, with every sheet of a workbook."""
    if (size := path.stat().st_size) > MAX_BYTES:
        raise InputError(f"{path} has {size:,} bytes and the limit for a table is {MAX_BYTES:,}")
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is in a format that cannot be read: save it as .xlsx or .csv")
    sheets = _workbook(path) if path.suffix.lower() in (".xlsx", ".xlsm") else [_csv(path)]
    if not (tables := [table for rows in sheets if (table := _as_text(rows))]):
        raise InputError(f"{path} is empty")
    return "\n\n".join(tables)


def _as_text(rows: Iterable[list[str]]) -> str:
    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    filled = sorted({column for row in cells for column, cell in enumerate(row) if cell})
    lines = ("\t".join(row[c] if c < len(row) else "" for c in filled) for row in cells if any(row))
    return "\n".join(line.rstrip("\t") if line.strip().count("\t") == 0 else line for line in lines)


def _csv(path: Path) -> list[list[str]]:
    text = re.sub(r"\Asep=.\s*\n", "", read_text(path))
    # Commas come last: where they are not the separator, they may be the decimal mark.
    lines = [line for line in re.sub(r'"[^"]*"', "x", text).splitlines() if line.strip()]
    separator = next((s for s in "\t;|" if 2 * sum(s in line for line in lines) > len(lines)), ",")
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{path} is not a CSV file: {error}") from None
    if separator == ",":
        return rows
    numbers = [cell for row in rows for cell in row if re.fullmatch(r"\D*\d[\d., ]*\D*", cell)]
    if any(re.search(r"\d,(?:\d{1,2}|\d{4,})(?![\d,])|(?<!\d)0,\d", cell) for cell in numbers):
        return [[_decimal_point(cell) if cell in numbers else cell for cell in row] for row in rows]
    if separator == ";" and (cell := next((c for c in numbers if re.search(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])", c)), None)):
        raise InputError(f"{path}: '{cell}' may be a decimal or thousands: save numbers without grouping")
    return rows


def _decimal_point(cell: str) -> str:
    return re.sub(r"(?<=\d)[. ](?=\d{3}(?!\d))", "", cell).replace(",", ".")


def _workbook(path: Path) -> Iterator[list[list[str]]]:
    import openpyxl

    data = path.read_bytes()
    try:
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), data_only=cached) for cached in (True, False)
        )
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise InputError(f"{path} is not an Excel workbook") from None
    for sheet in values:
        if (count := sheet.max_row * sheet.max_column) > MAX_CELLS:
            raise InputError(f"{path} has a sheet of {count:,} cells and the limit is {MAX_CELLS:,}")
        for row in formulas[sheet.title].iter_rows():
            for cell in row:
                if cell.data_type == "f" and sheet[cell.coordinate].value is None:
                    raise InputError(
                        f"{path}: the formula in {cell.coordinate} has no saved value: open and "
                        "save the workbook"
                    )
        yield [[_cell_text(cell) for cell in row] for row in sheet.iter_rows()]


def _cell_text(cell: Any) -> str:
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value)
    is_percent = "%" in cell.number_format
    return f"{Decimal(f'{cell.value * (100 if is_percent else 1):.15g}'):f}" + "%" * is_percent
