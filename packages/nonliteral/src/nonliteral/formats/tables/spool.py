"""Holding a table in a temporary file until the last input has shown which columns it needs."""

import json
import tempfile
from collections.abc import Iterator
from typing import TextIO

from nonliteral.formats.tables.columns import Cell, TableBuilder, rows_of
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.record import Tagged


class SpoolingWriter:
    """What the writers of CSV and Excel share."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file, self._options = file, options
        self._table = TableBuilder()
        self._spool = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115

    def write(self, record: Tagged) -> None:
        self._spool.write(json.dumps(self._table.add(record)) + "\n")

    def _spooled_rows(self) -> Iterator[tuple[Cell, ...]]:
        """Yield the rows, once."""
        header = self._table.header
        with self._spool:
            self._spool.seek(0)
            for cells in map(json.loads, self._spool):
                yield from rows_of(cells, header)
