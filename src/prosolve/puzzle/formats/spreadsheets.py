"""The rows of a CSV file or a workbook, under the heading that names a question column."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from prosolve.errors import InputError
from prosolve.puzzle.formats.columns import is_heading, plain_name
from prosolve.puzzle.formats.record import Record
from prosolve.workbooks import cell_text, visible_sheets

MAX_CELLS = 1_000_000
NO_HEADING = "no heading names a 'question' column and columns of options, such as A, B and C"
_TITLE_ROWS = 30
_Rows = Iterable[tuple[int, list[str]]]


def csv_records(text: str) -> list[Record] | None:
    """None if the text has no heading. The separator is the one that gives a heading."""
    top = text[:100_000].splitlines()[:_TITLE_ROWS]
    for separator in ",;\t|":
        if any(is_heading(line.split(separator)) for line in top):
            return list(_records(_csv_rows(text, separator)))
    return None


def workbook_records(path: Path) -> list[Record]:
    """From each sheet that has a heading; the others hold notes."""
    sheets = {
        sheet.title: [[cell_text(cell) for cell in row] for row in sheet.iter_rows()]
        for sheet in visible_sheets(path, MAX_CELLS)
    }
    titles = [title for title, rows in sheets.items() if any(map(is_heading, rows))]
    if not titles:
        raise InputError(f"{path}: {NO_HEADING}")
    return [
        record
        for title in titles
        for record in _records(enumerate(sheets[title], 1), title if len(titles) > 1 else "")
    ]


def _csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on."""
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            # A stray quotation mark swallows the rows after it. Within one line it does no harm.
            if reader.line_num > start:
                own_lines = lines[start - 1 : reader.line_num]
                list(csv.reader(own_lines, delimiter=separator, skipinitialspace=True, strict=True))
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {start} has a quotation mark out of place: {error}") from None


def _records(rows: _Rows, sheet: str = "") -> Iterator[Record]:
    body = itertools.dropwhile(lambda row: not is_heading(row[1]), rows)
    _, heading = next(body, (0, []))
    names = [name for name in map(plain_name, heading) if name]
    if len(set(names)) < len(names):
        raise InputError(f"two columns are called '{max(names, key=names.count)}'")
    width = max((at + 1 for at, name in enumerate(heading) if plain_name(name)), default=0)
    for number, cells in body:
        if not "".join(cells).strip() or cells == heading:
            continue
        if "".join(cells[width:]).strip():
            message = (
                "it has more cells than the heading: put quotation marks around text with commas"
            )
            yield Record(number, InputError(message), sheet)
        else:
            cells = [*cells, *[""] * width]
            pairs = zip(map(plain_name, heading), cells, strict=False)
            yield Record(number, {name: cell for name, cell in pairs if name}, sheet)
