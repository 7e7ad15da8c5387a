"""One input's records, as many at a time as fit in a shard."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from figcorpus import InputError
from figcorpus.readers.files import ReadingOptions
from nonliteral.corpus.manifest import Piece
from nonliteral.records.record import Untagged
from nonliteral.sources.reading import Source

_CHARACTERS_A_WORD = 20  # Generous, so that it limits only text without spaces, and wide tables.


class Reader:
    """Goes forward through an input. It opens the file only when a piece is asked for."""

    def __init__(self, source: str, options: ReadingOptions) -> None:
        self._source = source
        self._records = _records(source, options)
        self._position = 0
        self._ahead: Untagged | None = None  # The record at `_position`, if it has been read.

    def piece(self, first: int, stop: int | None, words: int) -> tuple[Piece, list[Untagged], int]:
        """Read from record `first` until record `stop`, the end, or about so many words.

        Returns:
            The piece, its records, and their size in words.
        """
        if self._ahead is None or first > self._position:
            unread = first - self._position - (self._ahead is not None)
            self._ahead = next(islice(self._records, unread, None), None)
        records: list[Untagged] = []
        size = count = characters = 0
        while self._ahead and size < words and first + len(records) != stop:
            record, self._ahead = self._ahead, next(self._records, None)
            records.append(record)
            sentence, columns = record.sentence, record.columns
            length, own = len(sentence.text) + 1, len(sentence.text.split())
            carried = sum(map(len, columns.values())) + len(columns) * 8
            size += max(1, own, len(sentence.words) // 2, (length + carried) // _CHARACTERS_A_WORD)
            count += own
            characters += length
        self._position = first + len(records)
        piece = Piece(self._source, first, len(records), count, characters, not self._ahead)
        return piece, records, size


def cause_of_failure(source: str, options: ReadingOptions) -> str | None:
    """Read an input to its end, and say what is wrong with it, if anything."""
    try:
        deque(_records(source, options), maxlen=0)
    except InputError as error:
        return str(error)
    return None


def _records(source: str, options: ReadingOptions) -> Iterator[Untagged]:
    try:
        yield from Source(source, options).records()
    except InputError:
        raise
    except Exception as error:  # Among a million files, one that trips a reader must not end all.
        raise InputError(
            f"{source} cannot be read ({error!r}). Save it again, or as plain text."
        ) from error
