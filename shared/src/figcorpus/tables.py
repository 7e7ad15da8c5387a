"""Delimited tables as people save them: any separator and encoding, with titles and empty rows."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from figcorpus.errors import InputError
from figcorpus.plaintext import lines_of, read_text

__all__: list[str] = []

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?(?=[\r\n])')  # Excel's own hint.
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
    one_column: bool = False,
) -> list[Row]:
    """Return every row, by the separator that brings out a header and the most even rows.

    With `one_column`, the table may be a bare list of texts, whose commas are punctuation.
    """
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS
    text = text[declared.end() :] if declared else text
    header_row = partial(_header_row, wanted=set(map(plain_heading, headings)), is_data=is_data)
    sample, separator = max(
        ((list(_rows(text[:_SAMPLE], each, csv.QUOTE_MINIMAL)), each) for each in separators),
        key=lambda r: (header_row(r[0]) is not None, _agreeing(r[0]), -_quotation_marks(r[0])),
    )
    if one_column and not declared and _is_punctuation(text, separator, sample, header_row(sample)):
        separator = "\t"
    line = _misquoted_line(text, separator)
    if line and separator != "\t":
        raise InputError(
            f"{source}, line {line}: a cell opens with a quotation mark and does not end with "
            'one. Put the whole cell in quotation marks, and double those inside it ("").'
        )
    rows = [] if line else list(_rows(text, separator, csv.QUOTE_MINIMAL))
    # Programs often write tabs with no quoting at all.
    if line or (separator == "\t" and _swallows_rows(text, rows)):
        return list(_rows(text, separator, csv.QUOTE_NONE))
    return rows


def _is_punctuation(text: str, separator: str, rows: list[Row], header: int | None) -> bool:
    """Tell whether a separator stands inside sentences, with a space after it."""
    if header is not None and len(rows[header].cells) > 1:
        return False
    filled = list(filter(None, csv.reader(lines_of(text[:_SAMPLE]), delimiter=separator)))
    split = [cells for cells in filled if len(cells) > 1]
    if len(split) == len(filled) and not any(" " in cells[0] for cells in split):
        return False  # Every line opens with an id.
    return sum(cells[1].startswith(" ") for cells in split) > len(split) / 2


def _swallows_rows(text: str, rows: list[Row]) -> bool:
    """Tell whether two stray quotation marks have made one cell of several even rows."""
    if not any("\t" in cell and "\n" in cell for row in rows for cell in row.cells):
        return False
    return len({line.count("\t") for line in lines_of(text) if line.strip()}) == 1


def _quotation_marks(rows: list[Row]) -> int:
    """The right separator lets the reader take off the marks around cells."""
    return sum(cell.count('"') for row in rows for cell in row.cells)


def _rows(text: str, separator: str, quoting: int) -> Iterator[Row]:
    reader, line = _reader(text, separator, quoting=quoting), 1
    for cells in reader:
        yield Row(line, tuple(cells))
        line = reader.line_num + 1


def _misquoted_line(text: str, separator: str) -> int:
    """Return the line of the first row whose quotation marks break the format, or 0."""
    # Spaces after a closing mark do no harm.
    tidy = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
    reader, line = _reader(tidy, separator, strict=True), 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        return line
    return 0


def _reader(text: str, separator: str, **options: Any) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    # Typed by hand, a separator is often followed by a space and only then a quotation mark.
    spaced = text.count(f'{separator} "') > text.count(f'{separator}"') and separator != "\t"
    stream = io.StringIO(text, newline="")
    return csv.reader(stream, delimiter=separator, skipinitialspace=spaced, **options)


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
