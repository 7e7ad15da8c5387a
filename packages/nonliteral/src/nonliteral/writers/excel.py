"""Excel: one row a token, with every text stored as text."""

import tempfile
from collections.abc import Sequence
from itertools import chain, count, islice
from shutil import copyfileobj
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from figcorpus import InputError
from figcorpus.limits import MOST_COLUMNS, MOST_SHEET_ROWS
from nonliteral.writers.rows import Cell, TableWriter

_LONGEST_CELL = 32_767
_WIDTHS = {"document": 16, "word": 16, "lemma": 16, "idiom": 22, "context": 70, "gloss": 30}
_REMEDY = "Write .csv or .jsonl instead."


class ExcelWriter(TableWriter):
    """Writes the table that ``docs/output.md`` describes, on as many sheets as it needs."""

    def close(self) -> None:
        if len(self._header) > MOST_COLUMNS:
            raise InputError(f"Excel holds at most {MOST_COLUMNS:,} columns. {_REMEDY}")
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as draft:
            options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
            try:
                with Workbook(draft, options) as book:
                    self._fill(book)
            except FileCreateError as error:  # It wraps the OSError, such as a full disk's.
                raise error.args[0] from error
            draft.seek(0)
            copyfileobj(draft, self._file.buffer)
        self._file.buffer.flush()

    def _fill(self, book: Any) -> None:
        header, rows = self._header, self._drain()
        # In a cell of this format, text stays text after it is edited, too.
        as_text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        first = list(islice(rows, 1))
        for number in count(1):
            sheet = book.add_worksheet("tokens" if number == 1 else f"tokens {number}")
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(header):
                sheet.set_column(column, column, _WIDTHS.get(name, max(9, len(name[:30]) + 4)))
            _write_row(sheet, 0, header, bold)
            last = 0
            for last, row in enumerate(islice(chain(first, rows), MOST_SHEET_ROWS - 1), start=1):
                _write_row(sheet, last, row, as_text)
            sheet.autofilter(0, 0, last, len(header) - 1)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            if not (first := list(islice(rows, 1))):
                return


def _write_row(sheet: Any, number: int, row: Sequence[Cell], style: Any) -> None:
    for column, cell in enumerate(row):
        if not isinstance(cell, str):
            sheet.write_number(number, column, cell)
        elif len(cell) > _LONGEST_CELL:
            raise InputError(
                f'Document {row[0]} has a cell of {len(cell):,} characters ("{cell[:20]}..."), and '
                f"Excel holds at most {_LONGEST_CELL:,}. {_REMEDY}"
            )
        elif cell.startswith("<r>"):  # XlsxWriter would pass this on as its own markup.
            sheet.write_rich_string(number, column, cell[0], style, cell[1:], style)
        elif cell:
            sheet.write_string(number, column, cell, style)
