"""Birke and Sarkar (2006): attraction to a literal and a figurative seed set."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.baselines.attraction import row_shares, word_affinities
from idiom_fusion.baselines.word_vectors import Source, near_terms, with_word_vectors
from idiom_fusion.classifier import UsageClassifier, check_count
from idiom_fusion.naming import idiom_name, inventory_entry
from idiom_fusion.terms import (
    content_words,
    context_of,
    context_terms,
    count_terms,
    terms,
    vocabulary_of,
)
from idiom_fusion.usage import Usage

Seeds = list[list[str]]
_SYNONYMS = 3
_STABLE = 0.01


class BirkeSarkar(UsageClassifier):
    """TroFi for one idiom, without SuperTags. It uses no labels.

    Literal seeds are sentences with the idiom's content words, and figurative seeds those with
    words of its gloss. Three learners clean the seeds differently, and vote.

    Args:
        corpus: Sentences to draw seeds from. By default the contexts given to `fit`.
        gloss: What the idiom means. By default the inventory's gloss.
        doc2vec: A model or its folder, whose word vectors add synonyms of both sets of words.
        max_seeds: The size of each set.
        max_iter: Rounds of word and sentence similarity.
    """

    _FEWEST = 0

    def __init__(
        self,
        corpus: Sequence[str] | None = None,
        *,
        gloss: str | None = None,
        doc2vec: Source | None = None,
        max_seeds: int = 100,
        max_iter: int = 3,
    ) -> None:
        self.corpus = corpus
        self.gloss = gloss
        self.doc2vec = doc2vec
        self.max_seeds = max_seeds
        self.max_iter = max_iter

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        check_count("max_seeds", self.max_seeds)
        check_count("max_iter", self.max_iter)
        if isinstance(self.corpus, str):
            raise TypeError("corpus takes a list of sentences, not a string or a path.")
        contexts = context_terms(usages)
        pool = contexts if self.corpus is None else [terms(content_words(s)) for s in self.corpus]
        own = Counter(tuple(terms(context_of(usage).own)) for usage in usages).most_common(1)[0][0]
        meaning = [each for each in terms(content_words(self._gloss(usages[0]))) if each not in own]
        seeds = self._seeds(pool, own), self._seeds(pool, meaning)
        if not all(seeds):
            raise InputError(
                f"No seed sentence has {' or '.join(meaning if seeds[0] else own) or 'a cue'}. "
                "Give a larger corpus, or another gloss."
            )
        self.vocabulary_ = vocabulary_of([*contexts, *seeds[0], *seeds[1]])
        texts_with = count_terms([*contexts, *seeds[0], *seeds[1]], self.vocabulary_).sign()
        self.weights_ = np.log1p(texts_with.shape[0] / texts_with.sum(axis=0))
        self.learners_ = [self._learner(contexts, *cleaned) for cleaned in _cleanings(*seeds)]

    def _gloss(self, usage: Usage) -> str:
        if self.gloss is not None:
            return self.gloss
        name = idiom_name(usage)
        if (found := inventory_entry(name)) is None:
            raise InputError(f'The inventory has no "{name}". Pass its meaning as gloss.')
        return found.gloss

    def _seeds(self, pool: Seeds, cues: Sequence[str]) -> Seeds:
        """Take the sentences with the most cues. A synonym counts half."""
        worth = dict.fromkeys(cues, 2)
        if self.doc2vec is not None:
            synonyms = near_terms(with_word_vectors(self.doc2vec), cues, _SYNONYMS)
            worth = dict.fromkeys(synonyms, 1) | worth
        holders = [sentence for sentence in pool if not worth.keys().isdisjoint(sentence)]
        holders.sort(key=lambda sentence: -sum(worth.get(each, 0) for each in set(sentence)))
        return holders[: self.max_seeds]

    def _learner(self, contexts: Seeds, literal: Seeds, figurative: Seeds) -> list[Floats]:
        """Return each word's affinity to the literal seeds, and to the figurative ones."""
        affinities = []
        for seeds in (literal, figurative):
            present = count_terms([*seeds, *contexts], self.vocabulary_).sign()
            used = np.flatnonzero(present.sum(axis=0))
            affinity = np.zeros((len(self.vocabulary_), len(seeds)), np.float32)
            if len(used):
                affinity[used] = word_affinities(
                    present[:, used], self.weights_[used], max_iter=self.max_iter, tol=_STABLE
                )[:, : len(seeds)]
            affinities.append(affinity)
        return affinities

    def _decide(self, usages: list[Usage]) -> Floats:
        present = count_terms(context_terms(usages), self.vocabulary_).sign()
        shares = row_shares(present * self.weights_)
        votes = [
            np.sign((shares @ figurative).max(axis=1) - (shares @ literal).max(axis=1))
            for literal, figurative in self.learners_
        ]
        return np.asarray(np.mean(votes, axis=0))


def _cleanings(literal: Seeds, figurative: Seeds) -> Iterator[tuple[Seeds, Seeds]]:
    """Yield the seeds as they are, without the sentences that both have, and without such words."""
    yield literal, figurative
    yield (
        [seed for seed in literal if seed not in figurative] or [[]],
        [seed for seed in figurative if seed not in literal] or [[]],
    )
    shared = vocabulary_of(literal).keys() & vocabulary_of(figurative).keys()
    yield (
        [[each for each in seed if each not in shared] for seed in literal],
        [[each for each in seed if each not in shared] for seed in figurative],
    )
