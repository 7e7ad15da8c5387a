"""One row of an exported table, after a person and a spreadsheet have edited it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from figcorpus import InputError
from figcorpus.tables import Table, plain_heading
from nonliteral.formats.spans import Mark
from nonliteral.formats.tables.cells import unguarded
from nonliteral.formats.tables.columns import OVERLAP, OWN_COLUMNS, PREFIX, RESERVED, marked
from nonliteral.formats.values import read_values
from nonliteral.records.layers import LAYERS
from nonliteral.records.schema import SpanLayer

REQUIRED = ("sentence", "word", "metaphor")
_INTEGER = re.compile(r"\s*([0-9]{1,15})(?:[.,]0+)?\s*")
_LONGEST_WORD = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class WordRow:
    """A word with its labels. A table made by hand may lack `order` and `start`.

    Attributes:
        left: The context before the word; `right` is that after it.
        values: The token's layers, by key.
        marks: For each kind of span, those that the word is in.
        note: The note's layers that the table has a column for, by key.
    """

    place: str
    source: str
    doc: str
    sentence: str
    order: int | None
    start: int | None
    word: str
    left: str
    right: str
    values: Mapping[str, Any]
    marks: tuple[tuple[Mark, ...], ...]
    note: Mapping[str, Any]
    columns: Mapping[str, str]


def word_rows(table: Table, source: str) -> Iterator[WordRow]:
    """Read each row that names a word. `source` stands in where the table does not say."""
    found = {name: table.find([name]) for name in OWN_COLUMNS}
    if found["document"] is None:
        found["document"] = table.find(["doc"])
    own = {name: column for name, column in found.items() if column is not None}
    for name in REQUIRED:
        if name not in own:
            raise InputError(
                f'{table.source} has no column "{name}". '
                f"Its columns are {', '.join(table.header)}. "
                "Keep the headings that nonliteral tag wrote."
            )
    carried = {
        _original(unguarded(name)): column
        for column, name in enumerate(table.header)
        if name and column not in own.values()
    }
    for row in table.rows:
        cells = {name: row.cell(column) for name, column in own.items()}
        is_header = all(plain_heading(cells[name]) == name for name in REQUIRED)
        if is_header or not (cells["word"].strip() or cells.get("context", cells.get("start"))):
            continue  # A second header, an empty row, or a row of totals.
        columns = {name: unguarded(row.cell(column)) for name, column in carried.items()}
        yield _word_row(cells, f"{table.source}, row {row.line}", source, columns)


def whole_number(cell: str) -> int | None:
    """Read a whole number, which some programs save as 12.0."""
    return int(number[1]) if (number := _INTEGER.fullmatch(cell)) else None


def _original(heading: str) -> str:
    bare = heading.removeprefix(PREFIX)
    return bare if plain_heading(bare.removeprefix(PREFIX)) in RESERVED else heading


def _word_row(
    cells: Mapping[str, str], place: str, source: str, columns: Mapping[str, str]
) -> WordRow:
    start, end = whole_number(cells.get("start", "")), whole_number(cells.get("end", ""))
    if "start" in cells and start is None:
        raise InputError(
            f'{place}: start is "{cells["start"][:40]}", not a whole number. '
            "Restore it, or delete the row."
        )
    length = end - start if start is not None and end is not None else 0
    left, word, right = _restored(cells["word"], unguarded(cells.get("context", "")), length)
    if not word.strip():
        raise InputError(f"{place}: word is empty. Restore it, or delete the row.")
    notes = [layer for layer in LAYERS.notes if layer.column in cells]
    plain = {
        each.column: unguarded(cells.get(each.column, "")) for each in (*LAYERS.tokens, *notes)
    }
    plain = {column: cell.strip() for column, cell in plain.items()}
    return WordRow(
        place=place,
        source=unguarded(cells.get("source", source)),
        doc=unguarded(cells.get("document", Path(source).name)),
        sentence=cells["sentence"].strip(),
        order=whole_number(cells.get("order", "")),
        start=start,
        word=word,
        left=left,
        right=right,
        values=read_values(LAYERS.tokens, plain, "column", place, word),
        marks=tuple(tuple(_marks(kind, cells, place)) for kind in LAYERS.spans),
        note=read_values(notes, plain, "column", place),
        columns=columns,
    )


def _restored(cell: str, context: str, length: int) -> tuple[str, str, str]:
    """Split the context at its word. A spreadsheet may have made the word's own cell a date."""
    length = length if 0 < length <= _LONGEST_WORD else 0
    word = cell if len(cell) == length else unguarded(cell) if length else unguarded(cell.strip())
    left, found, right = context.partition(marked(word))
    if not found:
        intact = re.search(rf"\[\[(.{{{length}}})\]\]", context) if length else None
        left, right = (context[: intact.start()], context[intact.end() :]) if intact else ("", "")
        word = intact[1] if intact else word
    if length and len(word) != length:
        word = unicodedata.normalize("NFC", word)
    # Windows-1252 has two question marks for one emoji.
    return left, word[:length].ljust(length, "?") if length else word, right


def _marks(kind: SpanLayer, cells: Mapping[str, str], place: str) -> Iterator[Mark]:
    columns = [layer.column for layer in kind.fields]
    if not cells.get(columns[0], "").strip():
        return
    # A name or a gloss may hold the separator too, so only offsets and labels show an overlap.
    telling = [kind.offset_columns[0], *(each.column for each in kind.fields if each.type is bool)]
    is_several = any(OVERLAP in cells.get(column, "") for column in telling)
    values = (unguarded(cells.get(column, "")) for column in (*kind.offset_columns, *columns))
    split = (value.split(OVERLAP) if is_several else [value] for value in values)
    for first, last, name, *rest in zip_longest(*split, fillvalue=""):
        start, end = whole_number(first), whole_number(last)
        offsets = None if start is None or end is None else (start, end)
        if name := name.strip():
            yield Mark(name, offsets, dict(zip(columns, [name, *rest], strict=True)), place)
