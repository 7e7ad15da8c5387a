"""Reading back CSV and Excel, whose rows may have been sorted, filtered and saved again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from figcorpus import InputError
from figcorpus.documents import SentenceNote
from figcorpus.readers.files import InputFile
from figcorpus.readers.workbooks import read_sheets, sheet_name
from figcorpus.tables import LAST_HEADER_ROW, Row, Table, plain_heading, split_rows
from nonliteral.exports.entries import WIDEST_GAP, Entry, no_labels
from nonliteral.exports.labels import gather_idioms
from nonliteral.exports.rows import REQUIRED, WordRow, whole_number, word_rows
from nonliteral.records import Sentence, Token
from nonliteral.writers.rows import COLUMNS

_HEADINGS = frozenset(map(plain_heading, COLUMNS))
_SURELY_OURS = 9  # So many of the headings, even if a required one is missing.
_TOP = 20_000  # Characters in which to look for the header.


def is_labelled(file: InputFile, *, excel: bool) -> bool:
    """Tell whether the file has a table of words and their labels."""
    if excel:
        sheets = list(read_sheets(file, most_rows=LAST_HEADER_ROW + 1).values())
    else:
        # Without its quotation marks, the top can be split wherever it is cut off.
        top = file.head(lines=2)[:_TOP].replace('"', "")
        sheets = [split_rows(top, file.name, headings=REQUIRED)]
    return any(_table(file.name, rows[: LAST_HEADER_ROW + 1]) for rows in sheets)


def read_entries(file: InputFile, *, excel: bool) -> Iterator[Entry]:
    """Yield the sentences in the order in which they were written."""
    if excel:
        sheets = read_sheets(file)
        named = {sheet_name(file, title, sheets): rows for title, rows in sheets.items()}
    else:
        numbered = enumerate(split_rows(file.text, file.name, headings=REQUIRED), start=1)
        named = {file.name: [Row(number, row.cells) for number, row in numbered]}
    tables = [table for name, rows in named.items() if (table := _table(name, rows))]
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
            yield _entry(list(sentence), columns)


def _table(name: str, rows: Sequence[Row]) -> Table | None:
    for index, row in enumerate(rows[:LAST_HEADER_ROW]):
        headings = set(map(plain_heading, row.cells)) & _HEADINGS
        if headings.issuperset(REQUIRED) or len(headings) >= _SURELY_OURS:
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
    """Where the offsets start again under the same name, two rows of the input had one id."""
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


def _entry(rows: Sequence[WordRow], columns: Mapping[str, str]) -> Entry:
    tokens = tuple(map(_token, rows))
    left = rows[0].left[max(0, len(rows[0].left) - tokens[0].start) :]
    parts, room = [left, rows[0].word], WIDEST_GAP
    for (before, row), (earlier, token) in zip(pairwise(rows), pairwise(tokens), strict=True):
        gap = _gap(before.right, row.left, min(token.start - earlier.end, room + 1))
        room -= len(gap)
        if room < 0:
            raise InputError(
                f"{row.place}: start is {token.start}, far from the rest of its sentence. "
                "Restore it, or delete the row."
            )
        parts += [gap, row.word]
    text, start = "".join([*parts, rows[-1].right]), tokens[0].start - len(left)
    idioms = gather_idioms(zip(tokens, (row.marks for row in rows), strict=True), text, start)
    sentence = Sentence(text=text, start=start, end=start + len(text), tokens=tokens, idioms=idioms)
    checked = None if rows[0].checked is None else any(row.checked for row in rows)
    note = SentenceNote(times=rows[0].times, checked=checked)
    return Entry(
        rows[0].source, rows[0].doc, whole_number(rows[0].sentence), sentence, columns, note
    )


def _gap(after: str, before: str, length: int) -> str:
    """Rebuild the text between two words from their contexts, with any words filtered out."""
    opening = after[:length]
    rest = length - len(opening)
    return opening + before[max(0, len(before) - rest) :].rjust(rest)


def _token(row: WordRow) -> Token:
    start = row.start or 0
    return Token(
        text=row.word,
        start=start,
        end=start + len(row.word),
        lemma=row.lemma,
        pos=row.pos,
        metaphor=row.metaphor,
        score=row.score,
    )
