"""Peng, Feldman and Vylomova (2014): topic words, arousal, and Fisher's discriminant."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.linalg import solve

from figcorpus import InputError
from figcorpus.datasets import load_arousal
from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.baselines.ratings import Ratings, chosen_ratings, rating
from idiom_fusion.classifier import Seed, UsageClassifier, check_count, draw_seed
from idiom_fusion.lda import fit_topics, topic_shares
from idiom_fusion.terms import context_of, context_terms, count_terms, term, vocabulary_of
from idiom_fusion.usage import Usage

_ALPHA, _BETA, _PASSES = 0.1, 0.05, 30


class Peng(UsageClassifier):
    """Replaces training texts by their topic words, and classifies in the space of those words.

    Args:
        arousal: Ratings to add to the terms' weights, less their mean. True loads Warriner's
            from the data folder, and False does without.
        n_topics: LDA's topics for each class.
        topics_per_text: How many of its likeliest topics stand for a training text.
        words_per_topic: How many of its likeliest terms stand for a topic.
        n_neighbors: How many training texts vote, by distance along Fisher's discriminant.
        random_state: The seed.
    """

    def __init__(
        self,
        *,
        arousal: Ratings | bool = True,
        n_topics: int = 10,
        topics_per_text: int = 2,
        words_per_topic: int = 10,
        n_neighbors: int = 5,
        random_state: Seed = None,
    ) -> None:
        self.arousal = arousal
        self.n_topics = n_topics
        self.topics_per_text = topics_per_text
        self.words_per_topic = words_per_topic
        self.n_neighbors = n_neighbors
        self.random_state = random_state

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        for name in ("n_topics", "topics_per_text", "words_per_topic", "n_neighbors"):
            check_count(name, getattr(self, name))
        documents, seed = context_terms(usages), draw_seed(self.random_state)
        for rows in (np.flatnonzero(figurative), np.flatnonzero(~figurative)):
            replaced = self._topic_words([documents[row] for row in rows], seed)
            for row, words in zip(rows, replaced, strict=True):
                documents[row] = words
        self.vocabulary_ = vocabulary_of(documents)
        if not self.vocabulary_:
            raise InputError("The passages have no words but the idiom's. Give their context too.")
        texts_with = count_terms(documents, self.vocabulary_).sign().sum(axis=0)
        self.idf_ = np.log(len(documents) / texts_with)
        self.arousal_ = self._centred_arousal(usages)
        cells = self._cells(documents)
        self.direction_ = fisher_direction(cells, figurative)
        self.positions_, self.labels_ = cells @ self.direction_, figurative

    def _topic_words(self, documents: list[list[str]], seed: int) -> list[list[str]]:
        """Run LDA within one class, and give each text its topics' words."""
        vocabulary = vocabulary_of(documents)
        counts, known = count_terms(documents, vocabulary), list(vocabulary)
        topics = fit_topics(
            counts, self.n_topics, alpha=_ALPHA, beta=_BETA, passes=_PASSES, seed=seed
        )
        words = np.argsort(-topics.T, kind="stable")[:, : min(self.words_per_topic, len(known))]
        likeliest = np.argsort(-topic_shares(counts, topics, alpha=_ALPHA), kind="stable")
        return [[known[i] for i in words[own].flat] for own in likeliest[:, : self.topics_per_text]]

    def _centred_arousal(self, usages: list[Usage]) -> Floats:
        """Give each term the mean rating of its words, less the mean of the rated terms."""
        ratings = chosen_ratings(self.arousal, load_arousal)
        by_column = defaultdict(list)
        for word in sorted({word for usage in usages for word in context_of(usage).content}):
            if term(word) in self.vocabulary_ and (value := rating(word, ratings)) is not None:
                by_column[self.vocabulary_[term(word)]].append(value)
        arousal = np.zeros(len(self.vocabulary_))
        if by_column:
            means = np.array([np.mean(values) for values in by_column.values()])
            arousal[list(by_column)] = means - means.mean()
        return arousal

    def _cells(self, documents: Sequence[Sequence[str]]) -> Floats:
        counts = count_terms(documents, self.vocabulary_).toarray()
        return np.asarray(counts * self.idf_ + (counts > 0) * self.arousal_)

    def _decide(self, usages: list[Usage]) -> Floats:
        positions = self._cells(context_terms(usages)) @ self.direction_
        distances = np.abs(positions[:, None] - self.positions_)
        nearest = np.argsort(distances, kind="stable")[:, : self.n_neighbors]
        return np.asarray(2 * self.labels_[nearest].mean(axis=1) - 1)


def fisher_direction(rows: Floats, figurative: Flags) -> Floats:
    """Return the inverse of the within-class scatter, times the difference of the class means.

    There are more terms than texts, so the scatter gets its mean variance as a ridge.
    """
    means = np.stack([rows[~figurative].mean(axis=0), rows[figurative].mean(axis=0)])
    residuals = rows - means[figurative.astype(int)]
    scatter = residuals.T @ residuals
    ridge = (np.trace(scatter) / len(scatter) or 1) * np.eye(len(scatter))
    return np.asarray(solve(scatter + ridge, means[1] - means[0], assume_a="pos"))
