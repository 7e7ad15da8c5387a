"""Words to arrays: the one conversion that training and prediction share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import ByteLevel

from figcorpus import InputError, split_words
from figcorpus.spelling import is_wordlike, plain_spelling
from seq_metaphor.batching import overlapping_windows

# A web address would otherwise fill the window, and crowd out its own context.
_MOST_PIECES = 12
_MOST_CHARACTERS = 200
# Marks that mean the same, which corpora and writers choose between by habit.
_SAME_MARK = {"'": '"', "''": '"', "--": "\u2014", "---": "\u2014"}
_SPECIAL = (("[CLS]", "[SEP]", "[UNK]", "[MASK]"), ("<s>", "</s>", "<unk>", "<mask>"))
# RoBERTa's pieces hold the space before a word. These are written without one.
_ATTACHED = frozenset("n't 's 're 've 'll 'd 'm , . ; : ! ? ) ] % ...".split())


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
    """Splits words into BERT's or RoBERTa's pieces, and sentences into windows."""

    def __init__(self, tokenizer: Tokenizer, *, window: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self._room = window - 2
        self._first, self._last, self._unknown, self.mask = _special_ids(tokenizer)
        self._space = " " if isinstance(tokenizer.pre_tokenizer, ByteLevel) else ""
        self._pieces = lru_cache(maxsize=20_000)(self._split)

    def windows(self, words: Sequence[str]) -> Iterator[Window]:
        """Cover a sentence with overlapping windows that answer for each word exactly once."""
        pieces = [self._pieces(word[:_MOST_CHARACTERS]) for word in words]
        lengths = [len(word.ids) for word in pieces]
        if 0 < (total := sum(lengths)) <= self._room:
            yield Window(pieces, 0, range(len(words)), total + 2)
            return
        for seen, kept in overlapping_windows(lengths, room=self._room):
            inside = slice(seen.start, seen.stop)
            yield Window(pieces[inside], seen.start, kept, sum(lengths[inside]) + 2)

    def batch(self, windows: Sequence[Window]) -> Batch:
        """Pad windows into arrays."""
        length = max(window.length for window in windows)
        most_words = max(len(window.words) for window in windows)
        words = [word for window in windows for word in window.words]
        last = np.array([window.length - 1 for window in windows])
        places = np.arange(length)
        rows, columns = np.nonzero((places > 0) & (places < last[:, None]))
        owners = np.concatenate([places[: len(window.words)] for window in windows])
        owners = owners.repeat([len(word.ids) for word in words])

        ids = np.zeros((len(windows), length), np.int64)
        ids[:, 0], ids[np.arange(len(windows)), last] = self._first, self._last
        ids[rows, columns] = [piece for word in words for piece in word.ids]
        pooling = np.zeros((len(windows), most_words, length), np.float32)
        pooling[rows, owners, columns] = [weight for word in words for weight in word.weights]
        return Batch(ids, (places <= last[:, None]).astype(np.float32), pooling)

    def _split(self, word: str) -> WordPieces:
        # A pre-split word may still hold a contraction or punctuation. Segmenting it gives the
        # encoder the pieces that it knows from raw text.
        parts = [part.text for part in split_words(plain_spelling(word))]
        has_letters = any(map(is_wordlike, parts))
        ids: list[int] = []
        counted: list[bool] = []
        for part in parts:
            spaced = ("" if part.lower() in _ATTACHED else self._space) + _SAME_MARK.get(part, part)
            new = self.tokenizer.encode(spaced, add_special_tokens=False).ids
            ids += new
            counted += [is_wordlike(part) == has_letters] * len(new)
        ids, counted = ids[:_MOST_PIECES], counted[:_MOST_PIECES]
        if not any(counted):
            return WordPieces((self._unknown,), (1.0,))
        return WordPieces(tuple(ids), tuple(flag / sum(counted) for flag in counted))


def _special_ids(tokenizer: Tokenizer) -> list[int]:
    for names in _SPECIAL:
        ids = [found for name in names if (found := tokenizer.token_to_id(name)) is not None]
        if len(ids) == len(names):
            return ids
    raise InputError(
        f"The encoder's vocabulary lacks one of {', '.join(_SPECIAL[0])}. "
        "Name a BERT encoder, or a RoBERTa one."
    )
