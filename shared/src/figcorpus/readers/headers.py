"""Where a table of texts begins: under a header, perhaps under a title, or with neither."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from figcorpus.readers.columns import HEADINGS, count_words
from figcorpus.readers.files import ReadingOptions
from figcorpus.tables import LAST_HEADER_ROW, Row, Table, plain_heading

_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*")
_CODE = re.compile(r"\S*\d\S*(?: [\d:]+)?")
_KNOWN = frozenset(map(plain_heading, HEADINGS))
_SAMPLE = 200
_LONGEST_HEADING = 3  # Words.


def with_header(name: str, rows: Sequence[Row], options: ReadingOptions) -> Table:
    """Set the header apart in `trimmed` rows, and drop titles and repeated headers."""
    if not rows:
        return Table(name, (), ())
    widths = Counter(row.width for row in rows[:_SAMPLE] if row.width)
    narrowest = min(2, max(widths, key=lambda width: (widths[width], width)))
    asked = [options.text_column, options.id_column]
    wanted = {plain_heading(each) for each in asked if each and not each.isdecimal()}
    index = _known_header(rows, wanted, narrowest)
    if index is None:
        index = next(i for i, row in enumerate(rows) if row.width >= narrowest)
        if not _differs(rows[index], [row for row in rows[index + 1 : _SAMPLE] if row.width]):
            if index and _is_title(rows[:index], rows[index:_SAMPLE]):
                options.warn(f"{name}: the text above row {rows[index].line} is taken for a title.")
                rows = rows[index:]
            return Table(name, (), tuple(rows))
        options.warn(
            f"{name}: row {rows[index].line} is taken for the header. If it is a text, put a "
            'header above it, with "text" over the texts.'
        )
    table = Table(name, tuple(cell.strip() for cell in rows[index].cells), ())
    return replace(table, rows=tuple(without_headers(rows[index + 1 :], table)))


def without_headers(rows: Iterable[Row], table: Table) -> Iterator[Row]:
    """Drop the header where it comes again, as it does in tables that were joined end to end."""
    header = Row(0, table.header)
    if header.width < 2:
        return iter(rows)
    return (
        row
        for row in rows
        if row.cell(0).strip() != header.cells[0]
        or tuple(map(str.strip, row.cells)) != header.cells
    )


def _known_header(rows: Sequence[Row], wanted: set[str], narrowest: int) -> int | None:
    """A category or a one-word text may be a known heading too, so the row must fit the part."""
    ranks = {}
    for index, row in enumerate(rows[:LAST_HEADER_ROW]):
        names = [plain_heading(cell) for cell in row.cells]
        matches = [column for column, name in enumerate(names) if name in _KNOWN or name in wanted]
        if not matches or row.width < narrowest:
            continue
        others = [other for other in rows[:_SAMPLE] if other.cells != row.cells]
        is_category = all(any(other.cell(c) == row.cells[c] for other in others) for c in matches)
        is_sure = len(matches) > 1 or not {"text", *wanted}.isdisjoint(names)
        is_on_top = index == 0 or rows[index - 1].width < row.width
        is_data = is_category or any(_NUMBER.fullmatch(cell.strip()) for cell in row.cells)
        if (is_sure and (is_on_top or not is_data)) or (is_on_top and not is_data):
            ranks[index] = (bool(wanted.intersection(names)), not is_data, row.width, len(matches))
    return max(ranks, key=ranks.__getitem__, default=None)


def _differs(top: Row, below: Sequence[Row]) -> bool:
    """Tell whether a row has words over a column of numbers, or short labels over sentences."""
    over_codes, over_sentences = False, False
    for column, cell in enumerate(map(str.strip, top.cells)):
        values = [value for row in below if (value := row.cell(column).strip()[:_SAMPLE])]
        if not cell or not values:
            continue
        if all(map(_NUMBER.fullmatch, values)):
            if _NUMBER.fullmatch(cell):
                return False
            over_codes = True
        elif all(map(_CODE.fullmatch, values)):
            if _CODE.fullmatch(cell[:_SAMPLE]) and len(cell) >= min(map(len, values)) - 1:
                return False
            over_codes = True
        elif (usual := median(map(count_words, values))) >= _LONGEST_HEADING:
            over_sentences |= usual >= 2 * count_words(cell) + 1
    is_terse = all(
        len(cell.split()) <= _LONGEST_HEADING and not cell.rstrip().endswith((".", "!", "?"))
        for cell in top.cells
    )
    return over_codes or (over_sentences and is_terse)


def _is_title(above: Sequence[Row], below: Sequence[Row]) -> bool:
    """Tell lone cells above a table from rows whose other cells are empty."""
    is_set_apart = not above[-1].width
    return is_set_apart or (
        " " in above[0].cell(0).strip() and not any(" " in row.cell(0).strip() for row in below)
    )
