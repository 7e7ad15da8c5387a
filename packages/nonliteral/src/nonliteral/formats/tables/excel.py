"""Excel, with every text stored as text."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from shutil import copyfileobj
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from figcorpus import InputError
from figcorpus.limits import MOST_COLUMNS, MOST_SHEET_ROWS
from figcorpus.readers.files import InputFile
from figcorpus.readers.workbooks import read_sheets, sheet_name
from figcorpus.tables import LAST_HEADER_ROW
from nonliteral.formats.tables.columns import Cell
from nonliteral.formats.tables.reading import find_table, read_tables
from nonliteral.formats.tables.spool import SpoolingWriter
from nonliteral.records.record import Tagged

_LONGEST_CELL = 32_767
_WIDTHS = {"document": 16, "word": 16, "lemma": 16, "idiom": 22, "context": 70, "gloss": 30}
_REMEDY = "Write .csv or .jsonl instead."


class Writer(SpoolingWriter):
    """Writes the table that ``docs/output.md`` describes, on as many sheets as it needs."""

    def close(self) -> None:
        if len(self._table.header) > MOST_COLUMNS:
            raise InputError(f"Excel holds at most {MOST_COLUMNS:,} columns. {_REMEDY}")
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as packed:
            options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
            try:
                with Workbook(packed, options) as book:
                    self._fill(book)
            except FileCreateError as error:  # It wraps the OSError, such as a full disk's.
                raise error.args[0] from error
            packed.seek(0)
            copyfileobj(packed, self._file.buffer)
        self._file.buffer.flush()

    def _fill(self, book: Any) -> None:
        header, rows = self._table.header, self._spooled_rows()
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
        if cell is None:
            continue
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


def is_labelled(file: InputFile) -> bool:
    """Tell whether any sheet has a table of words and their labels."""
    sheets = read_sheets(file, most_rows=LAST_HEADER_ROW + 1)
    return any(find_table(file.name, rows) for rows in sheets.values())


def read(file: InputFile) -> Iterator[Tagged]:
    """Yield the sentences of every such sheet."""
    sheets = read_sheets(file)
    return read_tables(
        {sheet_name(file, name, sheets): rows for name, rows in sheets.items()}, file
    )
