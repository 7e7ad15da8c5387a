"""CSV: one row a token, in UTF-8 with the byte-order mark that Excel needs."""

import csv
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TextIO

from figcorpus.streamed import StreamedText
from nonliteral.inputs import InputText
from nonliteral.records import Sentence
from nonliteral.writers.cells import guarded
from nonliteral.writers.rows import COLUMNS, Cell, TableWriter

_LONGEST_REMEMBERED = 300
_remembered = lru_cache(maxsize=10_000)(guarded)


class CsvWriter(TableWriter):
    """Writes the table that ``docs/output.md`` describes.

    With `one_input`, running text is written as it comes, since nothing can add a column to it.
    """

    def __init__(self, file: TextIO, *, one_input: bool = False) -> None:
        super().__init__(file)
        self._one_input, self._has_begun = one_input, False

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        if not (self._one_input and isinstance(document, StreamedText)):
            super().write(document, number, sentence)
            return
        if not self._has_begun:
            write_csv(self._file, COLUMNS, ())
            self._has_begun = True
        _write_rows(self._file, COLUMNS, self._rows(document, number, sentence)[0])

    def close(self) -> None:
        if self._has_begun:
            self._spool.close()
            self._file.flush()
        else:
            write_csv(self._file, self._header, self._drain())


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
            (_remembered if len(cell) <= _LONGEST_REMEMBERED else guarded)(cell, integers=allowed)
            if isinstance(cell, str)
            else cell
            for cell, allowed in zip(row, integers, strict=True)
        ]
        for row in rows
    )
