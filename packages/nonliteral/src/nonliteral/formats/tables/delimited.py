"""CSV, in UTF-8 with the byte-order mark that Excel needs."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TextIO

from figcorpus.readers.files import InputFile
from figcorpus.tables import Row, split_rows
from nonliteral.formats.tables.cells import guarded
from nonliteral.formats.tables.columns import Cell, rows_of
from nonliteral.formats.tables.reading import find_table, read_tables
from nonliteral.formats.tables.rows import REQUIRED
from nonliteral.formats.tables.spool import SpoolingWriter
from nonliteral.formats.values import no_labels
from nonliteral.records.record import Tagged

_LONGEST_CACHED = 300
_cached_guarded = lru_cache(maxsize=10_000)(guarded)
_TOP = 20_000  # Characters in which to look for the header.


class Writer(SpoolingWriter):
    """Writes the table that ``docs/output.md`` describes. One running text is written at once."""

    _written_header: tuple[str, ...] = ()

    def write(self, record: Tagged) -> None:
        if not self._options.is_one_text:
            super().write(record)
            return
        cells, header = self._table.add(record), self._table.header
        if not self._written_header:
            write_csv(self._file, header, ())
            self._written_header = header
        assert header == self._written_header, "A running text has gained a column."
        _write_rows(self._file, header, rows_of(cells, header))

    def close(self) -> None:
        if self._written_header:
            self._spool.close()
            self._file.flush()
        else:
            write_csv(self._file, self._table.header, self._spooled_rows())


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a table in which no text opens as a formula, a number or a date."""
    file.write("\ufeff")
    csv.writer(file, lineterminator="\n").writerow(map(guarded, header))
    _write_rows(file, header, rows)
    file.flush()


def _write_rows(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    integers = [name not in ("word", "lemma", "text") for name in header]
    csv.writer(file, lineterminator="\n").writerows(
        [
            (_cached_guarded if len(cell) <= _LONGEST_CACHED else guarded)(cell, integers=allowed)
            if isinstance(cell, str)
            else cell
            for cell, allowed in zip(row, integers, strict=True)
        ]
        for row in rows
    )


def is_labelled(file: InputFile) -> bool:
    """Tell whether the file has a table of words and their labels."""
    # Without its quotation marks, the top can be split wherever it is cut off.
    top = file.head(lines=2)[:_TOP].replace('"', "")
    return find_table(file.name, split_rows(top, file.name, headings=REQUIRED)) is not None


def read(file: InputFile) -> Iterator[Tagged]:
    """Yield the table's sentences. Messages count its rows as a spreadsheet does."""
    if not is_labelled(file):
        raise no_labels(file.name)
    numbered = enumerate(split_rows(file.text, file.name, headings=REQUIRED), start=1)
    return read_tables({file.name: [Row(number, row.cells) for number, row in numbered]}, file)
