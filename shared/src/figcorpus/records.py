"""Pieces of a text. Offsets are half-open and count code points in the untouched document."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Word:
    """A word, number, symbol or punctuation mark: ``document[start:end] == text``."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence from its first word to its last, line breaks included."""

    text: str
    start: int
    end: int
    words: tuple[Word, ...]

    def moved(self, by: int) -> "Sentence":
        """Return the same sentence, further on in its document."""
        words = tuple(Word(word.text, word.start + by, word.end + by) for word in self.words)
        return Sentence(self.text, self.start + by, self.end + by, words)


def sentence_of(words: Sequence[Word], text: str, offset: int) -> Sentence:
    """Make a sentence of words in `text`, which starts at `offset` in their document."""
    start, end = words[0].start, words[-1].end
    return Sentence(text[start - offset : end - offset], start, end, tuple(words))
