"""One row of an exported table, after a person and a spreadsheet have been at it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from figcorpus import InputError
from figcorpus.tables import Table, plain_heading
from nonliteral.exports.entries import score_of, times_of
from nonliteral.exports.labels import IdiomMark, answer
from nonliteral.writers.cells import unguarded
from nonliteral.writers.rows import COLUMNS, OVERLAP, PREFIX, RESERVED, TIMES, marked

REQUIRED = ("sentence", "word", "metaphor")
_INTEGER = re.compile(r"\s*([0-9]{1,15})(?:[.,]0+)?\s*")
_IDIOM_COLUMNS = ("idiom", "idiom_start", "idiom_end", "figurative", "idiom_score", "gloss")
_LONGEST_WORD = 1_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class WordRow:
    """A word with its labels. `left` and `right` are its context. A table may lack the numbers."""

    place: str
    source: str
    doc: str
    sentence: str
    order: int | None
    start: int | None
    word: str
    left: str
    right: str
    lemma: str
    pos: str
    metaphor: bool
    score: float
    marks: tuple[IdiomMark, ...]
    times: tuple[float, float] | None
    checked: bool | None
    columns: Mapping[str, str]


def word_rows(table: Table, source: str) -> Iterator[WordRow]:
    """Read each row that names a word. `source` stands in where the table does not say."""
    found = {name: table.find([name]) for name in (*COLUMNS, *TIMES, "checked")}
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
    metaphor = answer(cells["metaphor"], "metaphor", place)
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
        lemma=unguarded(cells.get("lemma", "")) or word.lower(),
        pos=cells.get("pos", "").strip(),
        metaphor=metaphor,
        score=score_of(cells.get("score"), metaphor),
        marks=tuple(_marks(cells, place)) if cells.get("idiom", "").strip() else (),
        times=times_of(cells.get("start_time"), cells.get("end_time")),
        checked=answer(cells["checked"], "checked", place) if "checked" in cells else None,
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


def _marks(cells: Mapping[str, str], place: str) -> Iterator[IdiomMark]:
    values = [unguarded(cells.get(name, "")) for name in _IDIOM_COLUMNS]
    is_several = OVERLAP in values[1] + values[3]
    split = (value.split(OVERLAP) if is_several else [value] for value in values)
    for name, first, last, figurative, score, gloss in zip_longest(*split, fillvalue=""):
        start, end = whole_number(first), whole_number(last)
        span = None if start is None or end is None else (start, end)
        if name.strip():
            yield IdiomMark(name.strip(), span, figurative, score, gloss, place)
