"""The paper's measures of an idiom, and its test of significance."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import chi2_contingency

from figcorpus import InputError
from idiom_fusion.arrays import cosines
from idiom_fusion.classifier import Seed, check_count, draw_seed
from idiom_fusion.lda import evidence_bound, fit_topics
from idiom_fusion.terms import context_terms, count_terms, vocabulary_of
from idiom_fusion.usage import UsageLike, as_usages

_ALPHA, _BETA, _PASSES = 0.1, 0.1, 50


def context_diversity(
    usages: Iterable[UsageLike],
    *,
    topic_counts: Iterable[int] = range(1, 31),
    random_state: Seed = None,
) -> int:
    """Return the number of topics that explains these contexts best (Liu and Hwa, eq. 8).

    The estimate of log P(D | M) is the variational lower bound.
    """
    documents = context_terms(as_usages(usages))
    choices = list(topic_counts)
    for count in choices or [0]:
        check_count("Each of topic_counts", count)
    if not any(documents):
        raise InputError("The passages have no words but the idiom's. Give their context too.")
    counts, seed = count_terms(documents, vocabulary_of(documents)), draw_seed(random_state)

    def likelihood(count: int) -> float:
        topics = fit_topics(counts, count, alpha=_ALPHA, beta=_BETA, passes=_PASSES, seed=seed)
        return evidence_bound(counts, topics, alpha=_ALPHA, beta=_BETA, seed=seed)

    return max(choices, key=likelihood)


def analyzability(figurative: ArrayLike, literal: ArrayLike) -> float:
    """Return figurative contexts' mean cosine with their nearest literal one (Liu and Hwa, eq. 9).

    Each argument has a vector a row, as from `Doc2VecModel.infer` or a voter's `transform`.
    """
    these, those = np.asarray(figurative, np.float64), np.asarray(literal, np.float64)
    if not (these.ndim == those.ndim == 2 and these.size and those.size):
        raise InputError(
            f"Expected two arrays with a vector a row, but got shapes {these.shape} and "
            f"{those.shape}. Give at least one vector of each class."
        )
    return float(cosines(these, those).max(axis=1).mean())


def chi_squared(labels: ArrayLike, first: ArrayLike, second: ArrayLike) -> tuple[float, float]:
    """Test whether two lists of predictions are right equally often. Return χ² and p.

    This is Pearson's test on the counts of right and wrong, with no continuity correction.
    """
    truth, *predictions = (np.asarray(each) for each in (labels, first, second))
    if truth.ndim != 1 or any(each.shape != truth.shape for each in predictions):
        raise InputError("Expected labels and two lists of predictions, all of one length.")
    table = np.array([[(each == truth).sum(), (each != truth).sum()] for each in predictions])
    if not table.sum(axis=0).all():  # Both are always right, or both always wrong.
        return 0.0, 1.0
    result = chi2_contingency(table, correction=False)
    return float(result.statistic), float(result.pvalue)
