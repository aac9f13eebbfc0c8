"""The cells of an Excel workbook, as the text that a person sees in them."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from prosolve.errors import InputError


def is_workbook(path: Path) -> bool:
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is in a format that cannot be read: save it as .xlsx or .csv")
    return path.suffix.lower() in (".xlsx", ".xlsm")


def visible_sheets(path: Path, max_cells: int) -> Iterator[Any]:
    """Each sheet, once it is certain that all its cells have a value."""
    import openpyxl

    data = path.read_bytes()
    try:
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), data_only=cached) for cached in (True, False)
        )
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise InputError(f"{path} is not an Excel workbook") from None
    for sheet in values:
        if sheet.sheet_state != "visible":
            continue
        if (count := sheet.max_row * sheet.max_column) > max_cells:
            raise InputError(
                f"{path} has a sheet of {count:,} cells and the limit is {max_cells:,}"
            )
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            place = f"{path}: cell {cell.coordinate} of '{sheet.title}'"
            is_formula = formulas[sheet.title][cell.coordinate].data_type == "f"
            if cell.data_type == "e":
                raise InputError(f"{place} holds the error {cell.value}: correct it")
            # A formula whose result is empty text is saved with another type.
            if is_formula and cell.value is None and cell.data_type == "n":
                raise InputError(f"{place} has a formula with no saved value: open and save it")
        yield sheet


def cell_text(cell: Any) -> str:
    if isinstance(cell.value, datetime):
        return str(cell.value).removesuffix(" 00:00:00")
    if isinstance(cell.value, bool) or not isinstance(cell.value, int | float):
        return "" if cell.value is None else str(cell.value)
    # A percent sign that is quoted or escaped is shown, but does not scale.
    scale = 100 if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format) else 1
    return f"{Decimal(f'{cell.value * scale:.15g}'):f}" + "%" * ("%" in cell.number_format)
