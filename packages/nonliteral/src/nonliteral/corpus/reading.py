"""One input's sentences, a piece at a time, in a form that is cheap to send to a worker."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from figcorpus import InputError, Sentence
from figcorpus.readers.files import ReadingOptions
from nonliteral.corpus.manifest import Piece
from nonliteral.inputs import InputText, read_source

_CHARACTERS_A_WORD = 20  # Generous, so that it limits only text without spaces, and wide tables.


class Row(NamedTuple):
    """A sentence, with all that its record takes from the document."""

    source: str
    doc: str
    columns: Mapping[str, str]
    times: tuple[float, float] | None
    number: int
    span: tuple[str, int, int]
    words: list[tuple[str, int, int]]


class Reader:
    """Goes forward through an input. It opens the file only when a piece is asked for."""

    def __init__(self, source: str, options: ReadingOptions) -> None:
        self._source = source
        self._sentences = _sentences(source, options)
        self._position = 0
        self._ahead: Row | None = None  # The row at `_position`, if it has been read.

    def piece(self, first: int, stop: int | None, words: int) -> tuple[Piece, list[Row], int]:
        """Read from record `first` until record `stop`, the end, or about so many words.

        Returns:
            The piece, its rows, and how many words' room they take in a shard.
        """
        if self._ahead is None or first > self._position:
            unread = first - self._position - (self._ahead is not None)
            self._ahead = self._next(skip=unread)
        rows: list[Row] = []
        room = count = characters = 0
        while self._ahead and room < words and first + len(rows) != stop:
            row, self._ahead = self._ahead, self._next()
            rows.append(row)
            length, own = len(row.span[0]) + 1, len(row.span[0].split())
            carried = sum(map(len, row.columns.values())) + len(row.columns) * 8
            room += max(1, own, len(row.words) // 2, (length + carried) // _CHARACTERS_A_WORD)
            count += own
            characters += length
        self._position = first + len(rows)
        return Piece(self._source, first, len(rows), count, characters, not self._ahead), rows, room

    def _next(self, skip: int = 0) -> Row | None:
        if not (item := next(islice(self._sentences, skip, None), None)):
            return None
        document, number, sentence = item
        return Row(
            document.source,
            document.doc,
            document.columns,
            document.note(number).times,
            number,
            (sentence.text, sentence.start, sentence.end),
            [(word.text, word.start, word.end) for word in sentence.words],
        )


def cause_of_failure(source: str, options: ReadingOptions) -> str | None:
    """Read an input to its end, and say what is wrong with it, if anything."""
    try:
        for _ in _sentences(source, options):
            pass
    except InputError as error:
        return str(error)
    return None


def _sentences(source: str, options: ReadingOptions) -> Iterator[tuple[InputText, int, Sentence]]:
    try:
        for document in read_source(source, options):
            for number, sentence in document.split(pretokenized=options.pretokenized):
                yield document, number, sentence
    except InputError:
        raise
    except Exception as error:  # Among a million files, one that trips a reader must not end all.
        raise InputError(
            f"{source} cannot be read ({error!r}). Save it again, or as plain text."
        ) from error
