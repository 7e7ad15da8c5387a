"""A voter over an encoder's vectors for the idiom's own words. It is not in the paper."""

from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats, Vectors, cosines
from idiom_fusion.encoders import Encoder
from idiom_fusion.usage import Usage, own_sentence
from idiom_fusion.voters.voter import Voter, rated_vote

_RULES = ("classifier", "similarity")
# Its vectors tell one encoder from another, whatever they are called and wherever they run.
_PROBE = ("Her", "joke", "broke", "the", "ice", ".")
_SAME_ENCODER = 0.999
_AT_ONCE = 512


class ContextualVoter(Voter):
    """Judges the mean vector of the idiom's words, as an encoder reads them in their sentence.

    Args:
        encoder: Anything with an `embed` method, as `Encoder` describes.
        rule: "classifier" fits a logistic regression, whose two probabilities take the place of
            the similarities in eq. 6. "similarity" votes as the paper's voters do.
        C: The inverse of the regression's penalty.
    """

    _SIGNED = True

    def __init__(self, encoder: Encoder, *, rule: str = "classifier", C: float = 0.1) -> None:  # noqa: N803
        self.encoder = encoder
        self.rule = rule
        self.C = C

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        if self.rule not in _RULES:
            raise InputError(f'There is no rule "{self.rule}". Choose from {", ".join(_RULES)}.')
        if not isinstance(self.encoder, Encoder):
            raise TypeError(
                f"Expected an encoder with an embed method, not {self.encoder!r}. "
                "One is nonliteral.load().encoder."
            )
        pooled = self._pooled(usages)
        self.probe_ = _probe(self.encoder)
        # Some encoders have a few dimensions that would outweigh all the rest.
        self.centre_, spread = pooled.mean(axis=0), pooled.std(axis=0)
        self.scale_ = spread + (spread.mean() or 1) / 10
        self._adopt(usages, figurative, (pooled - self.centre_) / self.scale_)

    def _represent(self, usages: list[Usage]) -> Floats:
        return np.asarray((self._pooled(usages) - self.centre_) / self.scale_)

    def _pooled(self, usages: list[Usage]) -> Floats:
        means = []
        for start in range(0, len(usages), _AT_ONCE):
            placed = [own_sentence(usage) for usage in usages[start : start + _AT_ONCE]]
            encoded = self.encoder.embed([words for words, _ in placed])
            means += [
                v[list(own)].mean(axis=0) for (_, own), v in zip(placed, encoded, strict=True)
            ]
        return np.array(means, np.float64)

    def _adopt(self, usages: list[Usage], figurative: Flags, vectors: Vectors) -> None:
        super()._adopt(usages, figurative, vectors)
        if self.rule == "classifier":
            regression = LogisticRegression(C=self.C, class_weight="balanced", max_iter=1000)
            regression.fit(vectors, figurative)
            self.coef_, self.intercept_ = regression.coef_[0], float(regression.intercept_[0])

    def _rate(self, vectors: Vectors) -> Floats:
        if self.rule == "similarity":
            return super()._rate(vectors)
        logits = vectors @ self.coef_ + self.intercept_
        return rated_vote(expit(logits), expit(-logits))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        voter = super()._from_state(state)
        if hasattr(voter, "probe_"):
            now = _probe(voter.encoder)
            if now.shape != voter.probe_.shape or cosines(now, voter.probe_)[0, 0] < _SAME_ENCODER:
                raise InputError(
                    "This encoder gives other vectors than the one that the model was fitted "
                    "with. Use that one, or fit the model again."
                )
        return voter


def _probe(encoder: Encoder) -> Floats:
    [vectors] = encoder.embed([_PROBE])
    return np.asarray(vectors - vectors.mean(axis=0)).reshape(1, -1)
