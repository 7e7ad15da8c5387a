"""The cells of an Excel workbook, as text."""

import datetime
import os
import re
import warnings
from collections.abc import Sized
from functools import partial
from typing import Any

from figcorpus.errors import InputError
from figcorpus.readers.archives import damaged, open_archive
from figcorpus.readers.files import InputFile
from figcorpus.tables import Row

__all__: list[str] = []

MOST_ROWS = 1_048_576
# A cell far to the right takes a few bytes in the file, and fills a whole row in memory.
_CELLS_ALLOWED, _CELLS_A_BYTE = 2_000_000, 10
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005F|FFF[EF])_")


def read_sheets(file: InputFile, *, most_rows: int = MOST_ROWS) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet that has any. A row's `line` is its number."""
    # openpyxl parses with defusedxml where that is installed, as it is with this package.
    from openpyxl import load_workbook

    most_cells = _CELLS_ALLOWED + _CELLS_A_BYTE * file.stream.seek(0, os.SEEK_END)
    rows_of = partial(_rows, most_rows=most_rows, name=file.name, most_cells=most_cells)
    with open_archive(file, "Excel"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and charts.
        try:
            book = load_workbook(file.stream, read_only=True, keep_links=False)
            sheets, results = {}, None
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                rows, formulas = rows_of(sheet)
                if formulas:
                    results = results or load_workbook(
                        file.stream, read_only=True, keep_links=False, data_only=True
                    )
                    rows = _with_results(rows, rows_of(results[sheet.title])[0])
                if any(row.width for row in rows):
                    sheets[sheet.title] = rows
        except (InputError, MemoryError):
            raise
        except Exception as error:  # For a damaged file, openpyxl raises errors of every kind.
            raise damaged(file, "Excel") from error
    return sheets


def sheet_name(file: InputFile, title: str, sheets: Sized) -> str:
    """Name a sheet in messages."""
    return f'{file.name}, sheet "{title}"' if len(sheets) > 1 else file.name


def _rows(sheet: Any, *, most_rows: int, name: str, most_cells: int) -> tuple[list[Row], bool]:
    """Also tell whether there is any formula."""
    sheet.reset_dimensions()  # Some programs declare a smaller sheet than they write.
    rows, has_formulas = [], False
    for number, cells in zip(range(1, most_rows + 1), sheet.iter_rows(), strict=False):
        most_cells -= len(cells)
        if most_cells < 0:
            raise InputError(
                f'{name}, sheet "{sheet.title}": by row {number:,} it has millions of cells, '
                "nearly all empty. Delete the columns far to the right of the table."
            )
        rows.append(Row(number, tuple(map(_text, cells))))
        has_formulas = has_formulas or any(cell.data_type == "f" for cell in cells)
    return rows, has_formulas


def _with_results(formulas: list[Row], results: list[Row]) -> list[Row]:
    """A formula with no result, or with #NAME?, is mostly text that began with = or -."""
    return [
        Row(row.line, tuple(map(_result, row.cells, result.cells)))
        for row, result in zip(formulas, results, strict=True)
    ]


def _result(formula: str, result: str) -> str:
    is_text = result == "#NAME?" or (not result and " " in formula and '""' not in formula)
    return formula if is_text else result


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        shown = cell.number_format or ""
        return str(int(value)).zfill(0 if shown.strip("0") else len(shown))  # 007
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
