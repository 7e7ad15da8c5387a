"""Words' abstractness, from 0 (concrete) to 1 (abstract)."""

import csv
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from figcorpus import InputError, read_text
from seq_metaphor.channels.base import Matrix, StaticChannel

__all__ = ["Abstractness", "read_abstractness"]

_UNKNOWN = 0.5
_WORDS_AT_ONCE = 1024
_REMEDY = "Give a word and its abstractness on each line, or Brysbaert's concreteness file."


class Abstractness:
    """A list of scores, whose gaps are filled from the nearest listed word (eq. 9).

    Args:
        scores: Words' abstractness. Case does not count.
        vectors: The channel in which words are near. Without one, or without a vector, a word
            that is not listed gets 0.5.
    """

    def __init__(self, scores: Mapping[str, float], vectors: StaticChannel | None = None) -> None:
        self.scores = {word.lower(): float(score) for word, score in scores.items()}
        self._vectors = vectors
        if not self.scores or not all(0 <= score <= 1 for score in self.scores.values()):
            raise InputError("Abstractness needs some words, each with a score from 0 to 1.")

    def __call__(self, words: Sequence[str]) -> NDArray[np.float64]:
        """Return each word's score."""
        gaps = list(dict.fromkeys(word for word in words if word.lower() not in self.scores))
        filled = dict(zip(gaps, self._nearest(gaps), strict=True))
        return np.array([filled[w] if w in filled else self.scores[w.lower()] for w in words])

    def _nearest(self, words: list[str]) -> Iterable[float]:
        if not words or self._vectors is None or not len(self._listed[0]):
            yield from [_UNKNOWN] * len(words)
            return
        directions, scores = self._listed
        for start in range(0, len(words), _WORDS_AT_ONCE):
            vectors = self._vectors.vectors(words[start : start + _WORDS_AT_ONCE])
            nearest = (vectors @ directions.T).argmax(axis=1)
            yield from np.where(vectors.any(axis=1), scores[nearest], _UNKNOWN).tolist()

    @cached_property
    def _listed(self) -> tuple[Matrix, NDArray[np.float64]]:
        """The unit vectors and the scores of the listed words that have vectors."""
        assert self._vectors is not None
        vectors = self._vectors.vectors(list(self.scores))
        norms = np.linalg.norm(vectors, axis=1)
        known = norms > 0
        return vectors[known] / norms[known, None], np.array(list(self.scores.values()))[known]


def read_abstractness(path: str | os.PathLike[str]) -> dict[str, float]:
    """Read a list of words and scores, with or without a header.

    Scores that go outside 0 to 1 are scaled into it. The concreteness file of Brysbaert, Warriner
    and Kuperman (2014) is known by its header, and its scale of 1 to 5 is reversed.
    """
    lines = [(n, line) for n, line in enumerate(read_text(path).splitlines(), 1) if line.strip()]
    last = lines[-1][1] if lines else ""
    separator = next((mark for mark in "\t;" if mark in last), None)
    separator = separator or ("," if "," in last.split(" ")[-1:][0] else None)
    rows = [(number, _cells(line, separator)) for number, line in lines]
    concreteness = bool(rows) and "Conc.M" in rows[0][1]
    column = rows[0][1].index("Conc.M") if concreteness else 1
    scores = {}
    for index, (number, cells) in enumerate(rows):
        score = _number(cells[column]) if len(cells) > column else math.nan
        if math.isfinite(score):
            scores[cells[0]] = (5 - score) / 4 if concreteness else score
        elif index and any(cells):
            raise InputError(f"{path}, line {number}: not a word and a number. {_REMEDY}")
    if not scores:
        raise InputError(f"{path} holds no scores. {_REMEDY}")
    low, high = min(scores.values()), max(scores.values())
    if low >= 0 and high <= 1:
        return scores
    return {word: (score - low) / (high - low or 1) for word, score in scores.items()}


def _cells(line: str, separator: str | None) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator)) if separator else line.rsplit(None, 1)
    return [cell.strip() for cell in cells]


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan
