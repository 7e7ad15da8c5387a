"""The rule that voters share: side with the set of examples that a usage is more like."""

import copy
from collections.abc import Iterable
from typing import Self

import numpy as np

from idiom_fusion.arrays import Flags, Floats, Indices, Vectors, cosines
from idiom_fusion.classifier import UsageClassifier
from idiom_fusion.explanation import Neighbour
from idiom_fusion.usage import Usage, UsageLike

# Eq. 6 has no value where a context shares nothing with one set.
SIMILARITY_FLOOR = 1e-3
CONFIDENCE_CAP = 10.0
_TIE = 1e-9  # Sums in another order differ by less.


def confidence(figurative: Floats, literal: Floats) -> Floats:
    """Return how sure a voter is, from its two mean similarities (Liu and Hwa, eq. 6)."""
    larger = np.maximum(np.maximum(figurative, literal), SIMILARITY_FLOOR)
    smaller = np.maximum(np.minimum(figurative, literal), SIMILARITY_FLOOR)
    return np.asarray(np.minimum(1 + np.log(larger / smaller), CONFIDENCE_CAP))


def rated_vote(figurative: Floats, literal: Floats) -> Floats:
    """Return the vote, +1 or -1, times its confidence. In a tie the voter abstains, with 0."""
    vote = np.sign(figurative - literal) * (np.abs(figurative - literal) > _TIE)
    return np.asarray(vote * confidence(figurative, literal))


class Voter(UsageClassifier):
    """Votes by a usage's mean similarity to the figurative and to the literal examples.

    `decision_function` is the vote times its confidence.

    Attributes:
        examples_: The usages that others are compared with.
        labels_: Whether each is figurative.
        vectors_: Their representations.
    """

    _SIGNED = False  # Whether cosines can be negative.

    def transform(self, X: Iterable[UsageLike]) -> Vectors:  # noqa: N803
        """Return this voter's representation of each usage, a row each."""
        usages = self._checked(X)
        return self._represent(usages) if usages else self.vectors_[:0]

    def nearest(self, X: Iterable[UsageLike], count: int = 3) -> list[tuple[Neighbour, ...]]:  # noqa: N803
        """Return the examples most like each usage, leaving out those with nothing in common."""
        return [
            tuple(
                Neighbour(self.examples_[i], bool(self.labels_[i]), float(row[i]))
                for i in np.argsort(-row, kind="stable")[:count]
                if row[i] > 0
            )
            for row in cosines(self.transform(X), self.vectors_)
        ]

    def _learn(self, usages: list[Usage], figurative: Flags) -> None:
        """Fit the representation."""
        raise NotImplementedError

    def _represent(self, usages: list[Usage]) -> Vectors:
        raise NotImplementedError

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        self._learn(usages, figurative)
        self._adopt(usages, figurative, self._represent(usages))

    def _adopt(self, usages: list[Usage], figurative: Flags, vectors: Vectors) -> None:
        """Take these as the example sets."""
        self.examples_, self.labels_, self.vectors_ = usages, figurative, vectors
        if self._SIGNED:
            among = cosines(vectors, vectors)[~np.eye(len(usages), dtype=bool)]
            self.spread_ = max(float(among.std()), SIMILARITY_FLOOR)

    def _narrowed(self, rows: Indices) -> Self:
        """Return a voter with the same representation, and only these rows as its examples."""
        narrow = copy.copy(self)
        narrow._adopt([self.examples_[i] for i in rows], self.labels_[rows], self.vectors_[rows])
        return narrow

    def _decide(self, usages: list[Usage]) -> Floats:
        return self._rate(self._represent(usages))

    def _rate(self, vectors: Vectors) -> Floats:
        similarity = cosines(vectors, self.vectors_).astype(np.float64)
        figurative = similarity[:, self.labels_].mean(axis=1)
        literal = similarity[:, ~self.labels_].mean(axis=1)
        if self._SIGNED:
            # Eq. 6 needs positive values. In units of their spread, the cosines of any
            # representation give confidences of a like size.
            top = np.maximum(figurative, literal)
            figurative, literal = (np.exp((s - top) / self.spread_) for s in (figurative, literal))
        return rated_vote(figurative, literal)
