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
from figcorpus.plaintext import read_text

__all__: list[str] = []

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?(?=[\r\n])')  # Excel's own hint.
_LAST_HEADER_ROW = 20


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
        return max((i + 1 for i, cell in enumerate(self.cells) if cell.strip()), default=0)


@dataclass(frozen=True)
class Table:
    """The rows under the header, empty ones included. `header` is empty if there is none."""

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]

    def find(self, headings: Collection[str]) -> int | None:
        """Return the first column with one of these headings, whatever its case and spacing."""
        wanted = set(map(_heading, headings))
        return next((i for i, name in enumerate(self.header) if _heading(name) in wanted), None)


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
    text, source = read_text(path), os.fspath(path)
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS
    text = text[declared.end() :] if declared else text
    header_row = partial(_header_row, wanted=set(map(_heading, headings)), is_data=is_data)
    readings = [(list(_rows(text, each, csv.QUOTE_MINIMAL)), each) for each in separators]
    rows, separator = max(readings, key=lambda r: (header_row(r[0]) is not None, _agreeing(r[0])))
    if line := _misquoted_line(text, separator):
        if separator == "\t":  # Programs often write tabs with no quoting at all.
            rows = list(_rows(text, separator, csv.QUOTE_NONE))
        else:
            raise InputError(
                f"{source}, line {line}: a cell opens with a quotation mark and does not end with "
                'one. Put the whole cell in quotation marks, and double those inside it ("").'
            )
    if (header := header_row(rows)) is None:
        return Table(source, (), tuple(rows))
    names = tuple(cell.strip() for cell in rows[header].cells)
    return Table(source, names, tuple(rows[header + 1 :]))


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
        for index, row in enumerate(
            takewhile(lambda row: not is_data(row), rows[:_LAST_HEADER_ROW])
        )
        if not wanted.isdisjoint(map(_heading, row.cells))
    ]
    return next((index for index in named if rows[index].width > 1), named[0] if named else None)


def _heading(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
