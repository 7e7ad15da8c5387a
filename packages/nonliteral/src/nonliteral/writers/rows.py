"""The table that CSV and Excel share: one row a token."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from typing import TextIO

from figcorpus.tables import plain_heading
from nonliteral.inputs import InputText
from nonliteral.records import IdiomUse, Sentence
from nonliteral.writers.cells import printable

Cell = str | int | float

COLUMNS = (
    *("document", "sentence", "start", "end", "word", "lemma", "pos", "metaphor", "score"),
    *("idiom", "figurative", "context", "idiom_score", "idiom_start", "idiom_end", "gloss"),
    *("source", "order"),
)
TIMES = ("start_time", "end_time")
# A carried column with one of these headings gets the prefix.
RESERVED = frozenset(map(plain_heading, (*COLUMNS, *TIMES, "checked")))
PREFIX = "input_"
OVERLAP = " | "
# Characters either side of the word. With no limit, a long sentence would take quadratic room.
_REACH = 300


class TableWriter:
    """Holds the rows on disk until the last input has shown which columns the header needs."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._spool = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self._extra: dict[str, None] = {}
        self._count = 0

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        """Add a row for each token."""
        self._spool.write(json.dumps(self._rows(document, number, sentence)) + "\n")

    def _rows(
        self, document: InputText, number: int, sentence: Sentence
    ) -> tuple[list[list[Cell]], dict[str, Cell]]:
        """Return the tokens' rows, and the cells that follow each, by heading."""
        extra: dict[str, Cell] = dict(zip(TIMES, document.note(number).times or (), strict=False))
        for name, value in document.columns.items():
            is_taken = plain_heading(name.removeprefix(PREFIX)) in RESERVED
            extra[printable(PREFIX * is_taken + name)] = printable(value, lines=True)
        self._extra |= dict.fromkeys(extra)
        text = printable(sentence.text)
        rows: list[list[Cell]] = []
        doc, source = printable(document.doc), printable(document.source)
        for token, uses in zip(sentence.tokens, idioms_by_token(sentence), strict=True):
            self._count += 1
            start, end = token.start - sentence.start, token.end - sentence.start
            idiom, figurative, *details = _idiom_cells(uses)
            rows.append(
                [
                    *(doc, number, token.start, token.end, text[start:end], printable(token.lemma)),
                    *(token.pos, int(token.metaphor), token.score, idiom, figurative),
                    *(in_context(text, start, end), *details, source, self._count),
                ]
            )
        return rows, extra

    @property
    def _header(self) -> tuple[str, ...]:
        """The headings of all that has been added."""
        return (*COLUMNS, *self._extra)

    def _drain(self) -> Iterator[list[Cell]]:
        """Yield the rows, once."""
        with self._spool:
            self._spool.seek(0)
            for rows, extra in map(json.loads, self._spool):
                tail = [extra.get(name, "") for name in self._extra]
                yield from (row + tail for row in rows)


def idioms_by_token(sentence: Sentence) -> Iterator[list[IdiomUse]]:
    """Yield, for each token, the idioms that reach over it."""
    waiting = sorted(sentence.idioms, key=lambda use: use.start)[::-1]
    current: list[IdiomUse] = []
    for token in sentence.tokens:
        while waiting and waiting[-1].start < token.end:
            current = [*current, waiting.pop()]
        current = [use for use in current if use.end > token.start]
        yield current


def marked(word: str) -> str:
    """Return a word as it stands out in its context."""
    return f"[[{word}]]"


def in_context(text: str, start: int, end: int, reach: int = _REACH) -> str:
    """Return a sentence with one word marked, cut short at spaces if it is very long."""
    left, word = text[max(0, start - reach) : start], marked(text[start:end])
    right = text[end : end + reach]
    if start > reach:
        left = left.partition(" ")[2]
    if len(text) > end + reach:
        right = right.rpartition(" ")[0]
    while (first := (left + word).find(word)) < len(left):  # The text itself has such a mark.
        left = left[first + 1 :]
    return left + word + right


def _idiom_cells(uses: Sequence[IdiomUse]) -> Sequence[Cell]:
    each: list[Sequence[Cell]] = [
        (printable(u.idiom), int(u.figurative), u.score, u.start, u.end, printable(u.gloss))
        for u in uses
    ]
    if len(each) > 1:
        return [OVERLAP.join(map(str, cells)) for cells in zip(*each, strict=True)]
    return each[0] if each else [""] * 6
