"""The cells of an Excel workbook, as text."""

import datetime
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import Any
from weakref import WeakSet

from figcorpus.errors import InputError
from figcorpus.limits import MOST_SHEET_ROWS
from figcorpus.readers.archives import damaged, open_archive
from figcorpus.readers.files import InputFile
from figcorpus.readers.workbook_parts import check_parts
from figcorpus.tables import Row

# A cell far to the right takes a few bytes in the file, and fills a whole row in memory.
_CELLS_ALLOWED, _CELLS_A_BYTE = 2_000_000, 10
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005F|FFF[EF])_")
# A file is opened once to see what it holds and again to read it, but needs only one check.
_checked: WeakSet[InputFile] = WeakSet()


@contextmanager
def open_sheets(
    file: InputFile, *, most_rows: int = MOST_SHEET_ROWS
) -> Iterator[dict[str, Iterator[Row]]]:
    """Give the rows of each visible sheet that has any. A row's `line` is its number."""
    warnings.filterwarnings("ignore", module="openpyxl")  # About styles and charts, not text.
    budget = _Budget(_CELLS_ALLOWED + _CELLS_A_BYTE * file.stream.seek(0, os.SEEK_END))
    results = cache(partial(_workbook, file, with_results=True))
    with open_archive(file, "Excel") as archive:
        with _reporting_damage(file):
            if file not in _checked:
                check_parts(archive, file.name)
                _checked.add(file)
            every = _workbook(file, with_results=False).worksheets
            visible = [sheet for sheet in every if sheet.sheet_state == "visible"]
        sheets: dict[str, Iterator[Row]] = {}
        for sheet in visible:
            rows = islice(_rows(sheet, results, file, budget), most_rows)
            if first := next((row for row in rows if row.width), None):
                sheets[sheet.title] = chain([first], rows)
        yield sheets


def read_sheets(file: InputFile, *, most_rows: int = MOST_SHEET_ROWS) -> dict[str, list[Row]]:
    """Like `open_sheets`, with all the rows in memory."""
    with open_sheets(file, most_rows=most_rows) as sheets:
        return {title: list(rows) for title, rows in sheets.items()}


def sheet_name(file: InputFile, title: str, sheets: Sized) -> str:
    """Name a sheet in messages."""
    return f'{file.name}, sheet "{title}"' if len(sheets) > 1 else file.name


@dataclass
class _Budget:
    cells: int


def _workbook(file: InputFile, *, with_results: bool) -> Any:
    from openpyxl import load_workbook

    return load_workbook(file.stream, read_only=True, data_only=with_results, keep_links=False)


@contextmanager
def _reporting_damage(file: InputFile) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # For a damaged file, openpyxl raises errors of every kind.
        raise damaged(file, "Excel") from error


def _rows(
    sheet: Any, results: Callable[[], Any], file: InputFile, budget: _Budget
) -> Iterator[Row]:
    """Yield a sheet's rows. From the first formula on, saved results are read in step."""
    saved = None
    with _reporting_damage(file):
        for number, cells in enumerate(_cells(sheet), start=1):
            budget.cells -= len(cells)
            if budget.cells < 0:
                raise InputError(
                    f'{file.name}, sheet "{sheet.title}": by row {number:,} it has millions of '
                    "cells, nearly all empty. Delete the columns far to the right of the table."
                )
            if saved is None and any(cell.data_type == "f" for cell in cells):
                saved = islice(_cells(results()[sheet.title]), number - 1, None)
            texts = map(_text, cells)
            yield Row(
                number, tuple(map(_result, texts, map(_text, next(saved))) if saved else texts)
            )


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs declare a smaller sheet than they write.
    yield from sheet.iter_rows()


def _result(formula: str, result: str) -> str:
    """Return a cell's saved result, or its formula if that is text that began with = or -."""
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
