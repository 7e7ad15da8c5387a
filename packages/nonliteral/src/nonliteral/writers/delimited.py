"""CSV: one row a token, in UTF-8 with the byte-order mark that Excel needs."""

import csv
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TextIO

from nonliteral.writers.cells import guarded
from nonliteral.writers.rows import Cell, TableWriter

__all__: list[str] = []

_guarded = lru_cache(maxsize=10_000)(guarded)


class CsvWriter(TableWriter):
    """Writes the table that ``docs/output.md`` describes."""

    def close(self) -> None:
        write_csv(self._file, self._header, self._drain())


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a table in which no text opens as a formula, a number or a date."""
    integers = [name not in ("word", "lemma", "text") for name in header]
    file.write("\ufeff")
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(guarded, header))
    for row in rows:
        writer.writerow(
            _guarded(cell, integers=allowed) if isinstance(cell, str) else cell
            for cell, allowed in zip(row, integers, strict=True)
        )
    file.flush()
