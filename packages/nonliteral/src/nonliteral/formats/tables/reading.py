"""From a table's rows back to sentences, after they were sorted, filtered and saved again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from figcorpus import InputError
from figcorpus.documents import SentenceNote
from figcorpus.readers.files import InputFile
from figcorpus.tables import LAST_HEADER_ROW, Row, Table, plain_heading
from nonliteral.formats.spans import gather_spans
from nonliteral.formats.tables.columns import FIRST_COLUMNS
from nonliteral.formats.tables.rows import REQUIRED, WordRow, whole_number, word_rows
from nonliteral.formats.values import UNNUMBERED, WIDEST_GAP, no_labels
from nonliteral.records.layers import LAYERS, Sentence, Token
from nonliteral.records.record import Record, Tagged

_HEADINGS = frozenset(map(plain_heading, FIRST_COLUMNS))
_ENOUGH_HEADINGS = 9  # A table with this many is an export, even if a required one is missing.


def read_tables(sheets: Mapping[str, Sequence[Row]], file: InputFile) -> Iterator[Tagged]:
    """Yield the sentences in the order in which they were written. Sheets are keyed by name."""
    tables = [table for name, rows in sheets.items() if (table := find_table(name, rows))]
    if not tables:
        raise no_labels(file.name)
    rows = _in_order([row for table in tables for row in word_rows(table, file.source)])
    used = {(row.source, name) for row in rows for name, value in row.columns.items() if value}
    for document in _documents(rows):
        # A column of remarks that someone has added differs from word to word.
        columns = {
            name: value
            for name, value in document[0].columns.items()
            if (document[0].source, name) in used
            and all(row.columns.get(name) == value for row in document)
        }
        for _, sentence in groupby(_with_offsets(document), key=lambda row: row.sentence):
            yield _record(list(sentence), columns)


def find_table(name: str, rows: Sequence[Row]) -> Table | None:
    """Return the table of words and their labels in these rows, if there is one."""
    for index, row in enumerate(rows[:LAST_HEADER_ROW]):
        headings = set(map(plain_heading, row.cells)) & _HEADINGS
        if headings.issuperset(REQUIRED) or len(headings) >= _ENOUGH_HEADINGS:
            table = Table(name, tuple(map(str.strip, row.cells)), tuple(rows[index + 1 :]))
            column = table.find(["sentence"])
            # Where "sentence" holds the sentence itself, this is a table of texts to tag.
            if column is None or not any(" " in r.cell(column).strip() for r in table.rows[:1]):
                return table
    return None


def _in_order(rows: list[WordRow]) -> list[WordRow]:
    """Undo any sorting, by the column that numbers the rows or else by the offsets."""
    if all(row.order is not None for row in rows):
        rows = sorted(rows, key=lambda row: row.order or 0)
        # Two exports that were pasted together both count from 1.
        sources = {
            source: rank for rank, source in enumerate(dict.fromkeys(r.source for r in rows))
        }
        return sorted(rows, key=lambda row: sources[row.source])
    documents = defaultdict(list)
    for row in rows:
        documents[row.source, row.doc].append(row)
    return [
        replace(row, order=None)
        for document in documents.values()
        for row in sorted(document, key=lambda row: row.start or 0)
    ]


def _documents(rows: Sequence[WordRow]) -> Iterator[list[WordRow]]:
    """Group the rows by document. Two documents may share an id, but their offsets restart."""
    document = list(rows[:1])
    for before, row in pairwise(rows):
        is_same = (before.source, before.doc) == (row.source, row.doc)
        if is_same and before.start is not None and row.start is not None:
            is_same = row.start >= before.start + len(before.word)
            if not is_same and row.order == before.order:
                raise InputError(
                    f'{row.place}: the word "{row.word}" is in the table twice; see also '
                    f"{before.place}. Delete one of the two rows."
                )
        if not is_same:
            yield document
            document = []
        document.append(row)
    if document:
        yield document


def _with_offsets(rows: Sequence[WordRow]) -> Iterator[WordRow]:
    """In a table made by hand, take the words to stand one space apart."""
    end = -1
    for row in rows:
        placed = row if row.start is not None else replace(row, start=end + 1, left="", right="")
        end = (placed.start or 0) + len(row.word)
        yield placed


def _record(rows: Sequence[WordRow], columns: Mapping[str, str]) -> Tagged:
    tokens = tuple(map(_token, rows))
    left = rows[0].left[max(0, len(rows[0].left) - tokens[0].start) :]
    parts, allowed = [left, rows[0].word], WIDEST_GAP
    for (before, row), (earlier, token) in zip(pairwise(rows), pairwise(tokens), strict=True):
        gap = _gap(before.right, row.left, min(token.start - earlier.end, allowed + 1))
        allowed -= len(gap)
        if allowed < 0:
            raise InputError(
                f"{row.place}: start is {token.start}, far from the rest of its sentence. "
                "Restore it, or delete the row."
            )
        parts += [gap, row.word]
    text, start = "".join([*parts, rows[-1].right]), tokens[0].start - len(left)
    spans: dict[str, Any] = {}
    for index, kind in enumerate(LAYERS.spans):
        words = zip(tokens, (row.marks[index] for row in rows), strict=True)
        spans[kind.key] = gather_spans(kind, words, "column", text, start)
    number = whole_number(rows[0].sentence)
    return Record(
        sentence=Sentence(text=text, start=start, end=start + len(text), tokens=tokens, **spans),
        source=rows[0].source,
        doc=rows[0].doc,
        number=UNNUMBERED if number is None else number,
        columns=columns,
        note=_note(rows),
    )


def _note(rows: Sequence[WordRow]) -> SentenceNote:
    """Take each value from the first row that has one. A label is true if any row says so."""
    values: dict[str, Any] = {}
    for layer in LAYERS.notes:
        given = [row.note[layer.key] for row in rows if layer.key in row.note]
        first = next((value for value in given if value is not None), None)
        values[layer.key] = any(given) if given and layer.type is bool else first
    return SentenceNote(**values)


def _gap(after: str, before: str, length: int) -> str:
    """Rebuild the text between two words from their contexts, with any words filtered out."""
    opening = after[:length]
    rest = length - len(opening)
    return opening + before[max(0, len(before) - rest) :].rjust(rest)


def _token(row: WordRow) -> Token:
    start = row.start or 0
    return Token(text=row.word, start=start, end=start + len(row.word), **row.values)
