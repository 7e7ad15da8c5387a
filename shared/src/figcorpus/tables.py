"""Delimited tables as people save them: any separator and encoding, with titles and empty rows."""

import csv
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, takewhile
from typing import NamedTuple

from figcorpus.plaintext import lines_of, read_text
from figcorpus.quoting import Dialect, split_cells, tabs_are_quoted

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^"\r\n\0])"?(?=[\r\n])')  # Excel's own hint.
LAST_HEADER_ROW = 20
_SAMPLE = 100_000  # Characters from which to tell the separator.


class Row(NamedTuple):
    """A row's cells, untouched, and the line of the file on which it starts."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        """Return a cell. A short row ends in empty ones."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """The number of cells up to the last that holds anything."""
        return next((i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip()), 0)


@dataclass(frozen=True)
class Table:
    """The rows under the header, empty ones included. `header` is empty if there is none."""

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]

    def find(self, headings: Collection[str]) -> int | None:
        """Return the first column with one of these headings, whatever its case and spacing."""
        wanted = set(map(plain_heading, headings))
        return next(
            (i for i, name in enumerate(self.header) if plain_heading(name) in wanted), None
        )


def read_delimited(
    path: str | os.PathLike[str],
    *,
    headings: Collection[str],
    is_data: Callable[[Row], bool] = lambda row: False,
) -> Table:
    """Read a table. Its header is the first full row with one of `headings`, above any data.

    Raises:
        InputError: The file cannot be read, or a quotation mark is never closed.
    """
    source = os.fspath(path)
    rows = split_rows(read_text(path), source, headings=headings, is_data=is_data)
    header = _header_row(rows, wanted=set(map(plain_heading, headings)), is_data=is_data)
    if header is None:
        return Table(source, (), tuple(rows))
    names = tuple(cell.strip() for cell in rows[header].cells)
    return Table(source, names, tuple(rows[header + 1 :]))


def split_rows(
    text: str,
    source: str,
    *,
    headings: Collection[str],
    is_data: Callable[[Row], bool] = lambda row: False,
) -> list[Row]:
    """Return every row of a table that is held whole."""
    dialect = dialect_of(text, headings=headings, is_data=is_data)
    rows = split_cells(without_hint(lines_of(text)), dialect, source)
    return [Row(line, cells) for line, _, cells in rows]


def dialect_of(
    top: str,
    *,
    headings: Collection[str],
    is_data: Callable[[Row], bool],
    one_column: bool = False,
    is_whole: bool = True,
) -> Dialect:
    """Choose the separator that brings out a header and the most even rows at a table's top.

    With `one_column`, the table may be a bare list of texts, whose commas are punctuation.
    """
    declared = _DECLARED.match(top)
    separators = declared[1] if declared else _SEPARATORS
    top = top[declared.end() :] if declared else top
    header_row = partial(_header_row, wanted=set(map(plain_heading, headings)), is_data=is_data)
    sample, separator = max(
        ((list(_rows(top[:_SAMPLE], each)), each) for each in separators),
        key=lambda r: (header_row(r[0]) is not None, _agreeing(r[0]), -_quotation_marks(r[0])),
    )
    if one_column and not declared and _is_punctuation(top, separator, sample, header_row(sample)):
        separator = "\t"
    if separator == "\t":
        return Dialect(separator, is_quoted=tabs_are_quoted(top, is_whole=is_whole))
    return Dialect.spaced_as(top, separator)


def without_hint(lines: Iterator[str]) -> Iterator[str]:
    """Blank the first line if it only declares the separator."""
    return chain(
        (_DECLARED.sub("", x) if _DECLARED.match(x) else x for x in islice(lines, 1)), lines
    )


def _is_punctuation(text: str, separator: str, rows: list[Row], header: int | None) -> bool:
    """Tell whether a separator stands inside sentences, with a space after it."""
    if header is not None and len(rows[header].cells) > 1:
        return False
    filled = list(filter(None, csv.reader(lines_of(text[:_SAMPLE]), delimiter=separator)))
    split = [cells for cells in filled if len(cells) > 1]
    if len(split) == len(filled) and not any(" " in cells[0] for cells in split):
        return False  # Every line opens with an id.
    return sum(cells[1].startswith(" ") for cells in split) > len(split) / 2


def _quotation_marks(rows: list[Row]) -> int:
    """The right separator lets the reader take off the marks around cells."""
    return sum(cell.count('"') for row in rows for cell in row.cells)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = Dialect.spaced_as(text, separator).reader(lines_of(text))
    return (Row(reader.line_num, tuple(cells)) for cells in reader)


def _agreeing(rows: list[Row]) -> int:
    """Count the rows that a separator splits into the same number of cells."""
    return max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)


def _header_row(rows: list[Row], *, wanted: set[str], is_data: Callable[[Row], bool]) -> int | None:
    """A title may be a heading too ("Idioms"), but it has fewer cells."""
    named = [
        index
        for index, row in enumerate(takewhile(lambda row: not is_data(row), rows[:LAST_HEADER_ROW]))
        if not wanted.isdisjoint(map(plain_heading, row.cells))
    ]
    return next((index for index in named if rows[index].width > 1), named[0] if named else None)


def plain_heading(text: str) -> str:
    """Reduce a heading to its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", text.casefold())
