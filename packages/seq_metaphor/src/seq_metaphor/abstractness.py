"""Words' abstractness, from 0 (concrete) to 1 (abstract)."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from figcorpus import InputError, read_text
from figcorpus.tables import Row, read_delimited
from seq_metaphor.channels.base import Matrix, StaticChannel

__all__ = ["Abstractness", "read_abstractness"]

_UNKNOWN = 0.5
_WORDS_AT_ONCE = 1024
_LINES_TO_JUDGE_BY = 50
_WORDS = ("word", "lemma", "term")
_SCORES = ("abstractness", "score", "Conc.M")
_REMEDY = 'Give a word and its score on each line, or head the columns "word" and "abstractness".'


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
    """Read a list of words and scores. With more than two columns, it needs a header.

    Scores that go outside 0 to 1 are scaled into it, with a warning. The concreteness file of
    Brysbaert, Warriner and Kuperman (2014) is known by its header, and its scale is reversed.
    """
    table = read_delimited(path, headings=[*_WORDS, *_SCORES], is_data=_holds_number)
    rows = [row for row in table.rows if row.width]
    if rows and not table.header and _is_spaced(lines := read_text(path).splitlines()):
        rows = [
            Row(n, tuple(line.rsplit(None, 1))) for n, line in enumerate(lines, 1) if line.strip()
        ]
    word, column = table.find(_WORDS) or 0, table.find(_SCORES)
    if not table.header and rows and not any(map(str.isdigit, rows[0].cell(1))):
        rows = rows[1:]  # A header with other names.
    is_concreteness = column is not None and column == table.find(["Conc.M"])
    scores = {}
    for row in rows:
        score = _number(row.cell(1 if column is None else column))
        if not math.isfinite(score) or (column is None and row.width > 2):
            raise InputError(f"{path}, line {row.line}: not a word and a number. {_REMEDY}")
        if is_concreteness and not 1 <= score <= 5:
            raise InputError(f"{path}, line {row.line}: Conc.M is {score:g}. Give it from 1 to 5.")
        scores[row.cell(word).strip()] = score
    if not scores:
        raise InputError(f"{path} holds no scores. {_REMEDY}")
    if is_concreteness:
        return {word: (5 - score) / 4 for word, score in scores.items()}
    low, high = min(scores.values()), max(scores.values())
    if low >= 0 and high <= 1:
        return scores
    ends = [
        f'{scores[w]:g} ("{w}")' for w in (f(scores, key=scores.__getitem__) for f in (min, max))
    ]
    warnings.warn(f"{path} runs from {' to '.join(ends)}, and is scaled to 0 to 1.", stacklevel=2)
    return {word: (score - low) / (high - low or 1) for word, score in scores.items()}


def _is_spaced(lines: Sequence[str]) -> bool:
    """Tell whether a space alone parts each word from its one score, as in "ice cream 0,25"."""
    last = [line.strip() for line in lines if line.strip()][-_LINES_TO_JUDGE_BY:]
    ends = [line.rsplit(" ", 2)[-2:] for line in last]
    spaced = [
        len(end) == 2 and end[0][-1:] not in ",;|" and _is_number(end[1]) and not _is_number(end[0])
        for end in ends
    ]
    return 2 * sum(spaced) > len(spaced)


def _holds_number(row: Row) -> bool:
    return any(map(_is_number, row.cells))


def _is_number(cell: str) -> bool:
    return math.isfinite(_number(cell))


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan
