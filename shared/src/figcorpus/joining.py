"""Turn a corpus's pre-split words back into text as people write it."""

from collections.abc import Iterator, Sequence

import regex

from figcorpus.records import Sentence, Word

_NO_SPACE_BEFORE = regex.compile(r"(?i)[,.;:!?)\]%\u2019\u201d\u2026]+|n't|'(?:s|re|ve|ll|d|m)")
_NO_SPACE_AFTER = frozenset("([\u2018\u201c$\u00a3")
_ONE_WORD = {("gon", "na"), ("wan", "na")}


def join_words(words: Sequence[str]) -> Sentence:
    """Close up punctuation and contractions, and give each word's place in the result."""
    return _place(words, _spaces(words))


def place_words(words: Sequence[str]) -> Sentence:
    """Put one space between words, and give each word's place in the result."""
    return _place(words, (index > 0 for index in range(len(words))))


def find_words(words: Sequence[str], text: str) -> Sentence | None:
    """Give each word's place in a text, or None if they are not all there in order."""
    placed, end = [], 0
    for word in words:
        start = text.find(word, end)
        if start < 0:
            return None
        end = start + len(word)
        placed.append(Word(word, start, end))
    return Sentence(text, 0, len(text), tuple(placed))


def _place(words: Sequence[str], spaces: Iterator[bool]) -> Sentence:
    parts, placed, end = [], [], 0
    for word, spaced in zip(words, spaces, strict=True):
        parts.append(" " * spaced + word)
        end += spaced + len(word)
        placed.append(Word(word, end - len(word), end))
    return Sentence("".join(parts), 0, end, tuple(placed))


def overlapping(words: Sequence[Word], others: Sequence[Word]) -> Iterator[range]:
    """For each word, yield the indices in another segmentation that share characters with it."""
    first = 0
    for word in words:
        while first < len(others) and others[first].end <= word.start:
            first += 1
        last = first
        while last < len(others) and others[last].start < word.end:
            last += 1
        yield range(first, last)


def _spaces(words: Sequence[str]) -> Iterator[bool]:
    previous, opens, quoting = "", True, False
    for word in words:
        closes = (
            bool(_NO_SPACE_BEFORE.fullmatch(word))
            or (word == '"' and quoting)
            or (word == "'" and previous.endswith("s"))
            or (previous.lower(), word) in _ONE_WORD
        )
        yield not (opens or closes)
        quoting ^= word == '"'
        previous, opens = word, word in _NO_SPACE_AFTER or (word == '"' and quoting)
