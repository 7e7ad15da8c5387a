"""The table's headings, and a record's cells under them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import repeat

from figcorpus.tables import plain_heading
from nonliteral.formats.tables.cells import printable
from nonliteral.records.layers import LAYERS, Sentence
from nonliteral.records.record import Tagged
from nonliteral.records.schema import SpanLayer
from nonliteral.records.spans import spans_by_token

Cell = str | int | float | None
# A record's cells by heading: a list with one for each token, or one that all its tokens share.
Cells = dict[str, Sequence[Cell] | Cell]

# Released tables begin with these, and go on with times and carried columns. So that none of
# those moves, the columns of any other layer come last.
FIRST_COLUMNS = (
    *("document", "sentence", "start", "end", "word", "lemma", "pos", "metaphor", "score"),
    *("idiom", "figurative", "context", "idiom_score", "idiom_start", "idiom_end", "gloss"),
    *("source", "order"),
)
_SPARSE = {layer.column for _, layer in LAYERS.named() if layer.is_sparse}
_OF_LAYERS = [layer.column for _, layer in LAYERS.named()]
_OF_LAYERS += [column for kind in LAYERS.spans for column in kind.offset_columns]
_LAST_COLUMNS = [c for c in _OF_LAYERS if c not in (*FIRST_COLUMNS, "start_time", "end_time")]
OWN_COLUMNS = tuple(dict.fromkeys([*FIRST_COLUMNS, *_OF_LAYERS]))
# A carried column with one of these headings gets the prefix.
RESERVED = frozenset(map(plain_heading, OWN_COLUMNS))
PREFIX = "input_"
OVERLAP = " | "
# Characters either side of the word. With no limit, a long sentence would take quadratic space.
_REACH = 300


class TableBuilder:
    """Turns records into cells. It numbers the rows, and collects the headings."""

    def __init__(self) -> None:
        self._headings: dict[str, None] = {}
        self._count = 0

    @property
    def header(self) -> tuple[str, ...]:
        """The headings of all the records so far."""
        carried = (name for name in self._headings if name not in _LAST_COLUMNS)
        last = (name for name in _LAST_COLUMNS if name in self._headings or name not in _SPARSE)
        return tuple(dict.fromkeys([*FIRST_COLUMNS, *carried, *last]))

    def add(self, record: Tagged) -> Cells:
        """Return the next record's cells."""
        cells = _cells_of(record)
        first, self._count = self._count, self._count + len(record.sentence.tokens)
        self._headings |= dict.fromkeys(cells)
        return cells | {"order": list(range(first + 1, self._count + 1))}


def rows_of(cells: Mapping[str, object], header: Collection[str]) -> Iterator[tuple[Cell, ...]]:
    """Yield a record's rows. A column that it lacks is empty."""
    columns = map(cells.get, header)
    return zip(
        *(each if isinstance(each, list) else repeat(each) for each in columns), strict=False
    )


def _cells_of(record: Tagged) -> Cells:
    sentence, tokens = record.sentence, record.sentence.tokens
    text = printable(sentence.text)
    places = [(token.start - sentence.start, token.end - sentence.start) for token in tokens]
    cells: Cells = {
        "document": printable(record.doc),
        "sentence": record.number,
        "start": [token.start for token in tokens],
        "end": [token.end for token in tokens],
        "word": [text[start:end] for start, end in places],
        "context": [in_context(text, start, end) for start, end in places],
        "source": printable(record.source),
    }
    columns = {
        layer.column: [_cell(getattr(token, layer.key)) for token in tokens]
        for layer in LAYERS.tokens
    }
    for kind in LAYERS.spans:
        if getattr(sentence, kind.key):
            columns |= _span_columns(sentence, kind)
    cells |= {name: each for name, each in columns.items() if each.count(None) < len(each)}
    for layer in LAYERS.notes:
        if (value := getattr(record.note, layer.key)) is not None:
            cells[layer.column] = _cell(value)
    for name, value in record.columns.items():
        is_taken = plain_heading(name.removeprefix(PREFIX)) in RESERVED
        cells[printable(PREFIX * is_taken + name)] = printable(str(value), lines=True)
    return cells


def _span_columns(sentence: Sentence, kind: SpanLayer) -> dict[str, list[Cell]]:
    keys = dict(zip(kind.offset_columns, ("start", "end"), strict=True))
    keys |= {layer.column: layer.key for layer in kind.fields}
    covering = list(spans_by_token(sentence, kind))
    return {
        column: [_joined([_cell(getattr(span, key)) for span in spans]) for spans in covering]
        for column, key in keys.items()
    }


def _cell(value: Cell) -> Cell:
    if isinstance(value, str):
        return printable(value)
    return int(value) if isinstance(value, bool) else value


def _joined(cells: list[Cell]) -> Cell:
    """Put the values of overlapping spans into one cell."""
    if cells.count(None) == len(cells):
        return None
    return cells[0] if len(cells) == 1 else OVERLAP.join("" if c is None else str(c) for c in cells)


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
