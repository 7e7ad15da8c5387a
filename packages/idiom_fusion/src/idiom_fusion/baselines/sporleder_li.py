"""Sporleder and Li (2009): an idiom is figurative where its words do not cohere with the rest."""

import numpy as np

from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.baselines.word_vectors import Source, directions, with_word_vectors
from idiom_fusion.classifier import UsageClassifier
from idiom_fusion.terms import context_of, terms
from idiom_fusion.usage import Usage


class SporlederLi(UsageClassifier):
    """The cohesion graph, with cosines of word vectors as in Liu and Hwa. It uses no labels.

    The margin is how much the mean relatedness rises when the idiom's words are taken out.

    Args:
        doc2vec: A model that `train_doc2vec` made, or its folder, for its word vectors.
    """

    _FEWEST = 0

    def __init__(self, doc2vec: Source) -> None:
        self.doc2vec = doc2vec

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        self.doc2vec_ = with_word_vectors(self.doc2vec)

    def _decide(self, usages: list[Usage]) -> Floats:
        return np.array([self._gain(usage) for usage in usages])

    def _gain(self, usage: Usage) -> float:
        context = context_of(usage)
        around = directions(self.doc2vec_, terms(context.content))
        own = directions(self.doc2vec_, terms(context.own))
        if len(around) < 2 or not len(own):
            return 0.0
        return connectivity(around) - connectivity(np.vstack([around, own]))


def connectivity(vectors: Floats) -> float:
    """Return the mean cosine over all pairs of unit vectors, from the length of their sum."""
    total, count = vectors.sum(axis=0), len(vectors)
    return float((total @ total - count) / (count * (count - 1)))
