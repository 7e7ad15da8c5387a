"""Lines to cells, once the separator is known: quotation marks, right and wrong."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from figcorpus.errors import InputError
from figcorpus.limits import LONGEST_ROW, MOST_COLUMNS
from figcorpus.plaintext import lines_of

_MOST_LINES = 1_000_000  # In a row.
# In a row, quoted or not. Splitting at more would fill the memory before the cells are counted.
_MOST_SEPARATORS = 1_000_000
_MISQUOTED = (
    "a cell opens with a quotation mark and does not end with one. "
    'Put the whole cell in quotation marks, and double those inside it ("").'
)
_OVERLONG = (
    f"the row is over the limit of {LONGEST_ROW:,} characters, {_MOST_LINES:,} lines or "
    f"{_MOST_SEPARATORS:,} separators. Close any open quotation mark, or save so long a text as "
    "a .txt file."
)


class Dialect(NamedTuple):
    """A table's separator, whether a space follows it, and whether marks enclose cells."""

    separator: str
    is_spaced: bool = False
    is_quoted: bool = True

    @classmethod
    def spaced_as(cls, text: str, separator: str) -> "Dialect":
        """Typed by hand, a separator often has a space between it and a quotation mark."""
        is_spaced = text.count(f'{separator} "') > text.count(f'{separator}"')
        return cls(separator, is_spaced and separator != "\t")

    def reader(self, lines: Iterable[str], *, strict: bool = False) -> Any:
        """Return a reader from `csv`."""
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.is_spaced,
            quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
            strict=strict,
        )


def tabs_are_quoted(text: str, *, is_whole: bool) -> bool:
    """Tell from the top of a table whether it quotes cells. Programs often write tabs without."""
    lines = list(lines_of(text))
    # A cell that is open where the top was cut off may well close further on.
    endings = [[]] if is_whole else [[], ['"']]
    if not any(_is_well_quoted(lines + ending, Dialect("\t")) for ending in endings):
        return False
    cells = (cell for row in Dialect("\t").reader(lines) for cell in row)
    return not _swallows_rows(cells, lines)


def split_cells(
    lines: Iterable[str], dialect: Dialect, name: str
) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Yield each row's first line, last line and cells. `name` is for messages."""
    source = _Recorder(iter(lines), dialect.separator)
    reader, first, is_quoting = dialect.reader(source), 1, False
    while True:
        source.begin_row()
        if (cells := next(reader, None)) is None:
            if source.is_overlong:
                raise too_wide(f"{name}, line {first}")
            return
        taken = source.taken
        if dialect.is_quoted and any('"' in line for line in taken):
            is_sound = not source.is_overlong and _is_well_quoted(taken, dialect)
            is_quoting = is_quoting or (is_sound and _needs_marks(cells, taken, dialect))
            if dialect.separator == "\t" and not is_quoting and (len(taken) > 1 or not is_sound):
                source.take_back()  # The top of the table had no marks to tell by.
                dialect = dialect._replace(is_quoted=False)
                reader = dialect.reader(source)
                continue
            if not is_sound:
                fault = _OVERLONG if source.is_overlong else _MISQUOTED
                raise InputError(f"{name}, line {first}: {fault}")
        if len(cells) > MOST_COLUMNS:
            raise too_wide(f"{name}, line {first}")
        yield first, first + len(taken) - 1, tuple(cells)
        first += len(taken)


def too_wide(place: str) -> InputError:
    """Explain that a table has too many columns."""
    return InputError(
        f"{place}: the table is over the limit of {MOST_COLUMNS:,} columns. Remove those that you "
        "do not need; or if it is running text, pass --input-format text."
    )


class _Recorder:
    """Hands lines to `csv`, and keeps those of the current row."""

    def __init__(self, lines: Iterator[str], separator: str) -> None:
        self._lines, self._separator = lines, separator
        self._again: deque[str] = deque()
        self.begin_row()

    def begin_row(self) -> None:
        self.taken: list[str] = []
        self.is_overlong, self._length, self._separators = False, 0, 0

    def take_back(self) -> None:
        self._again.extendleft(reversed(self.taken))

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._length += len(line)
        self._separators += line.count(self._separator)
        is_long = self.taken and (self._length > LONGEST_ROW or len(self.taken) == _MOST_LINES)
        if is_long or self._separators > _MOST_SEPARATORS:
            self._again.appendleft(line)
            self.is_overlong = True
            raise StopIteration
        self.taken.append(line)
        return line


def _is_well_quoted(lines: Iterable[str], dialect: Dialect) -> bool:
    # Spaces after a closing mark do no harm.
    spaces = re.compile(rf'" ++(?=[{re.escape(dialect.separator)}\r\n]|\Z)')
    try:
        deque(dialect.reader((spaces.sub('"', line) for line in lines), strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _needs_marks(cells: list[str], lines: list[str], dialect: Dialect) -> bool:
    """Tell whether a row has a quoted cell of several lines, and not merely two stray marks."""
    return len(lines) > 1 and not (dialect.separator == "\t" and _swallows_rows(cells, lines))


def _swallows_rows(cells: Iterable[str], lines: Iterable[str]) -> bool:
    """Tell whether two stray quotation marks have made one cell of several even rows."""
    if not any("\t" in cell and "\n" in cell for cell in cells):
        return False
    return len({line.count("\t") for line in lines if line.strip()}) == 1
