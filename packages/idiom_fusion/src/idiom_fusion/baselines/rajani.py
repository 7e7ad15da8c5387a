"""Rajani, Salinas and Mooney (2014): logistic regression on words and their abstractness."""

from collections.abc import Iterable
from importlib.util import find_spec

import numpy as np
from scipy.sparse import csr_array, csr_matrix, hstack
from scipy.special import expit

from figcorpus import InputError
from figcorpus.datasets import load_concreteness
from figcorpus.lemmas import base_forms
from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.baselines.ratings import Ratings, chosen_ratings, mean_rating
from idiom_fusion.classifier import UsageClassifier
from idiom_fusion.terms import context_of, context_terms, count_terms, vocabulary_of
from idiom_fusion.usage import Usage, UsageLike

_WORD_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")


class Rajani(UsageClassifier):
    """L2-regularised logistic regression, by LIBLINEAR. Fitting needs the ``baselines`` extra.

    Args:
        concreteness: Ratings from 1 to 5 for the abstractness features. True loads Brysbaert's
            from the data folder, and False leaves the context's words as the only features.
        C: The inverse of the penalty.
    """

    def __init__(self, *, concreteness: Ratings | bool = True, C: float = 1.0) -> None:  # noqa: N803
        self.concreteness = concreteness
        self.C = C

    def predict_proba(self, X: Iterable[UsageLike]) -> Floats:  # noqa: N803
        """Return P(literal) and P(figurative) for each usage."""
        margins = self.decision_function(X)
        return np.column_stack([expit(-margins), expit(margins)])

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        if find_spec("liblinear") is None:
            raise InputError(
                "Rajani needs the baselines extra. "
                'In your copy of nonliteral, run: pip install ".[baselines]"'
            )
        if not self.C > 0:
            raise InputError(f"C must be above 0, not {self.C!r}.")
        from liblinear.liblinearutil import train

        self.vocabulary_ = vocabulary_of(context_terms(usages))
        self.concreteness_ = chosen_ratings(self.concreteness, load_concreteness)
        features = csr_matrix(self._features(usages))
        model = train(np.where(figurative, 1.0, -1.0), features, f"-s 0 -B 1 -c {self.C} -q")
        # LIBLINEAR's model cannot be stored or copied, but its weights can.
        weights, self.intercept_ = model.get_decfun(model.get_labels().index(1))
        self.coef_ = np.array(weights)

    def _decide(self, usages: list[Usage]) -> Floats:
        return np.asarray(self._features(usages) @ self.coef_ + self.intercept_)

    def _features(self, usages: list[Usage]) -> csr_array:
        words = count_terms(context_terms(usages), self.vocabulary_).sign()
        if not self.concreteness_:
            return words
        extra = [abstractness(usage, self.concreteness_) for usage in usages]
        return hstack([words, csr_array(extra)], "csr")


def abstractness(usage: Usage, concreteness: Ratings) -> list[float]:
    """Return the mean for the context, for the idiom, their difference, and each word class's.

    The scale runs from -2 (concrete) to 2 (abstract). A word counts in every class it can have.
    """
    context = context_of(usage)
    by_class = [[word for word in context.content if base_forms(word, c)] for c in _WORD_CLASSES]
    around, own, *classes = (
        3 - mean_rating(words, concreteness, default=3)
        for words in (context.content, context.own, *by_class)
    )
    return [around, own, around - own, *classes]
