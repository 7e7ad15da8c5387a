"""The GEB paper's probes of what a channel holds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import orthogonal_procrustes

__all__ = ["WordPair", "mean_cosine", "mean_distance", "metaphor_literal_pairs"]


class WordPair(NamedTuple):
    """Two uses of a word, each as its sentence's number and its position there."""

    word: str
    metaphor: tuple[int, int]
    literal: tuple[int, int]


def metaphor_literal_pairs(
    sentences: Iterable[Sequence[str]],
    labels: Iterable[Sequence[int | bool | None]],
    *,
    random_state: int | None = None,
) -> list[WordPair]:
    """Draw one use of each kind for every word form that has both (section 5.2.1)."""
    uses: defaultdict[str, tuple[list[tuple[int, int]], ...]] = defaultdict(lambda: ([], []))
    for number, (words, marks) in enumerate(zip(sentences, labels, strict=True)):
        for position, (word, label) in enumerate(zip(words, marks, strict=True)):
            if label is not None:
                uses[word][bool(label)].append((number, position))
    random = np.random.default_rng(random_state)
    return [
        WordPair(word, *(kind[random.integers(len(kind))] for kind in (metaphors, literals)))
        for word, (literals, metaphors) in uses.items()
        if literals and metaphors
    ]


def mean_cosine(first: ArrayLike, second: ArrayLike) -> float:
    """Return the mean cosine of the matching rows of two matrices. A row of zeros has cosine 0."""
    a, b = _aligned(first, second)
    norms = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
    return float(np.mean((a * b).sum(axis=1) / np.where(norms > 0, norms, 1)))


def mean_distance(source: ArrayLike, target: ArrayLike, *, rotate: bool = True) -> float:
    """Return the mean L2 distance between two channels' vectors for the same words (eq. 11).

    Args:
        source: An array (words, width). The narrower of the two is padded with zeros.
        target: The same words in the other channel.
        rotate: First turn the source as near to the target as an orthogonal map can (eq. 10).
    """
    b, e = _aligned(source, target)
    if rotate:
        b = b @ orthogonal_procrustes(b, e)[0]
    return float(np.linalg.norm(e - b, axis=1).mean(dtype=np.float64))


def _aligned(first: ArrayLike, second: ArrayLike) -> list[NDArray[np.float32]]:
    a, b = np.asarray(first, np.float32), np.asarray(second, np.float32)
    if a.ndim != 2 or b.ndim != 2 or len(a) != len(b) or not len(a):
        raise ValueError(f"Expected a row for each word in both, but got {a.shape} and {b.shape}.")
    width = max(a.shape[1], b.shape[1])
    return [np.pad(each, ((0, 0), (0, width - each.shape[1]))) for each in (a, b)]
