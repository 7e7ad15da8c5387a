"""Pieces of a text. Offsets are half-open and count code points in the untouched document."""

from dataclasses import dataclass

__all__ = ["Sentence", "Word"]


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
