"""Words to arrays: the one conversion that training and prediction share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from figcorpus import InputError, split_words
from figcorpus.spelling import is_wordlike, plain_spelling
from seq_metaphor.batching import overlapping_windows

__all__: list[str] = []

# A web address would otherwise fill the window, and crowd out its own context.
_MOST_PIECES = 12
_MOST_CHARACTERS = 200
# Marks that mean the same, which corpora and writers choose between by habit.
_SAME_MARK = {"'": '"', "''": '"', "--": "\u2014", "---": "\u2014"}


class WordPieces(NamedTuple):
    """A word's piece ids, and each piece's share in the word's vector."""

    ids: tuple[int, ...]
    weights: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Window:
    """Words that are encoded together. It answers for the sentence's words in `kept` only."""

    words: Sequence[WordPieces]
    start: int
    kept: range
    length: int


class Batch(NamedTuple):
    """The network's inputs."""

    ids: NDArray[np.int64]  # (windows, pieces)
    mask: NDArray[np.float32]  # (windows, pieces): 0 for padding
    pooling: NDArray[np.float32]  # (windows, words, pieces): averages pieces into words


class PieceEncoder:
    """Splits words into a BERT vocabulary's pieces, and sentences into windows."""

    def __init__(self, tokenizer: Tokenizer, *, window: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._room = window - 2
        self._first, self._last, self._unknown, self.mask = (
            _special_id(tokenizer, name) for name in ("[CLS]", "[SEP]", "[UNK]", "[MASK]")
        )
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def windows(self, words: Sequence[str]) -> Iterator[Window]:
        """Cover a sentence with overlapping windows that answer for each word exactly once."""
        pieces = [self._pieces(word[:_MOST_CHARACTERS]) for word in words]
        lengths = [len(word.ids) for word in pieces]
        for seen, kept in overlapping_windows(lengths, room=self._room):
            inside = slice(seen.start, seen.stop)
            yield Window(pieces[inside], seen.start, kept, sum(lengths[inside]) + 2)

    def batch(self, windows: Sequence[Window]) -> Batch:
        """Pad windows into arrays."""
        length = max(window.length for window in windows)
        most_words = max(len(window.words) for window in windows)
        ids = np.zeros((len(windows), length), np.int64)
        mask = np.zeros((len(windows), length), np.float32)
        pooling = np.zeros((len(windows), most_words, length), np.float32)
        for row, window in enumerate(windows):
            inner = [piece for word in window.words for piece in word.ids]
            owners = [index for index, word in enumerate(window.words) for _ in word.ids]
            weights = [weight for word in window.words for weight in word.weights]
            ids[row, : window.length] = [self._first, *inner, self._last]
            mask[row, : window.length] = 1
            pooling[row, owners, np.arange(1, window.length - 1)] = weights
        return Batch(ids, mask, pooling)

    def _split(self, word: str) -> WordPieces:
        # A pre-split word may still hold a contraction or punctuation. Segmenting it gives the
        # encoder the pieces that it knows from raw text.
        parts = [part.text for part in split_words(plain_spelling(word))]
        has_letters = any(map(is_wordlike, parts))
        ids: list[int] = []
        counted: list[bool] = []
        for part in parts:
            new = self.tokenizer.encode(_SAME_MARK.get(part, part), add_special_tokens=False).ids
            ids += new
            counted += [is_wordlike(part) == has_letters] * len(new)
        ids, counted = ids[:_MOST_PIECES], counted[:_MOST_PIECES]
        if not any(counted):
            return WordPieces((self._unknown,), (1.0,))
        return WordPieces(tuple(ids), tuple(flag / sum(counted) for flag in counted))


def _special_id(tokenizer: Tokenizer, name: str) -> int:
    found = tokenizer.token_to_id(name)
    if found is None:
        raise InputError(f"The encoder's vocabulary has no {name}. Name a BERT encoder.")
    return found
