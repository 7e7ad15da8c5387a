"""The topical voter (Liu and Hwa, eqs. 2 to 4)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats, cosines
from idiom_fusion.classifier import Seed, check_count, draw_seed
from idiom_fusion.lda import fit_topics, topic_shares
from idiom_fusion.terms import context_terms, count_terms, vocabulary_of
from idiom_fusion.usage import Usage, UsageLike, as_usages
from idiom_fusion.voters.voter import Voter


class TopicalVoter(Voter):
    """Compares contexts by their shares of LDA topics.

    Args:
        n_topics: A count, or counts to choose from by leave-one-out votes on the training rows.
        restarts: Runs of LDA whose topics are pooled. On short passages, one run's are
            largely chance.
        alpha: The prior count of each topic in a passage.
        beta: The prior count of each term in a topic.
        passes: Iterations of each run.
        unlabelled: More usages to find topics in. The paper gives LDA the test rows too.
        random_state: The seed.

    Attributes:
        n_topics_: The chosen count.
        vocabulary_: Each term's row in `topics_`.
        topics_: P(term | topic), as an array (restarts, terms, topics).
    """

    def __init__(
        self,
        *,
        n_topics: int | Sequence[int] = (4, 8, 16),
        restarts: int = 4,
        alpha: float = 0.1,
        beta: float = 0.05,
        passes: int = 30,
        unlabelled: Sequence[UsageLike] = (),
        random_state: Seed = None,
    ) -> None:
        self.n_topics = n_topics
        self.restarts = restarts
        self.alpha = alpha
        self.beta = beta
        self.passes = passes
        self.unlabelled = unlabelled
        self.random_state = random_state

    def _learn(self, usages: list[Usage], figurative: Flags) -> None:
        choices = self._checked_choices()
        known = set(usages)
        others = [usage for usage in as_usages(self.unlabelled) if usage not in known]
        documents = context_terms(usages + others)
        self.vocabulary_ = vocabulary_of(documents)
        counts = count_terms(documents, self.vocabulary_)
        seed = draw_seed(self.random_state)
        models = [self._run_lda(counts, count, seed) for count in choices]
        labelled = counts[: len(usages)]
        self.topics_ = max(models, key=lambda m: _agreement(self._shares(labelled, m), figurative))
        self.n_topics_ = self.topics_.shape[2]

    def _represent(self, usages: list[Usage]) -> Floats:
        return self._shares(count_terms(context_terms(usages), self.vocabulary_), self.topics_)

    def _run_lda(self, counts: csr_array, topics: int, seed: int) -> Floats:
        runs = [
            fit_topics(counts, topics, alpha=self.alpha, beta=self.beta, passes=self.passes, seed=s)
            for s in range(seed, seed + self.restarts)
        ]
        return np.stack(runs)

    def _shares(self, counts: csr_array, runs: Floats) -> Floats:
        """Return eq. 3's vectors. A context with no known term gets zeros, not the prior."""
        shares = np.hstack([topic_shares(counts, topics, alpha=self.alpha) for topics in runs])
        return np.asarray(shares / len(runs) * (counts.sum(axis=1) > 0)[:, None])

    def _checked_choices(self) -> list[int]:
        choices: list[int] = np.ravel(self.n_topics).tolist()
        for count in choices or [0]:
            check_count("n_topics", count, least=2)
        check_count("restarts", self.restarts)
        check_count("passes", self.passes)
        if not (self.alpha > 0 and self.beta > 0):
            raise InputError(f"alpha and beta must be above 0, not {self.alpha} and {self.beta}.")
        return choices


def _agreement(vectors: Floats, figurative: Flags) -> float:
    """Return the share of rows that the other rows would vote rightly on."""
    similarity = cosines(vectors, vectors)
    np.fill_diagonal(similarity, 0)
    to_figurative, to_literal = (
        similarity[:, members].sum(axis=1) / np.maximum(members.sum() - members, 1)
        for members in (figurative, ~figurative)
    )
    return float(np.mean((to_figurative > to_literal) == figurative))
