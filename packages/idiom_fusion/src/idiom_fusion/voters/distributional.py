"""The distributional voter (Liu and Hwa, eq. 5)."""

import os
from typing import Any, Self

import numpy as np

from idiom_fusion.arrays import Flags, Floats, centred, unit_rows
from idiom_fusion.classifier import Seed, check_count, draw_seed
from idiom_fusion.doc2vec.model import Doc2VecModel, open_doc2vec
from idiom_fusion.doc2vec.requirement import require_gensim
from idiom_fusion.doc2vec.training import train_on_passages
from idiom_fusion.terms import context_terms
from idiom_fusion.usage import Usage
from idiom_fusion.voters.voter import Voter


class DistributionalVoter(Voter):
    """Compares contexts by their doc2vec vectors. Fitting and loading need gensim.

    Args:
        doc2vec: A model that `train_doc2vec` made, or its folder. By default one is trained on
            the passages given to `fit`, with the next three settings.
        dimensions: The length of a vector.
        epochs: Passes over the passages.
        random_state: The seed.

    Attributes:
        doc2vec_: The model in use. `save` writes it too.
    """

    _SIGNED = True

    def __init__(
        self,
        doc2vec: Doc2VecModel | str | os.PathLike[str] | None = None,
        *,
        dimensions: int = 200,
        epochs: int = 20,
        random_state: Seed = None,
    ) -> None:
        self.doc2vec = doc2vec
        self.dimensions = dimensions
        self.epochs = epochs
        self.random_state = random_state

    def _learn(self, usages: list[Usage], figurative: Flags) -> None:
        if self.doc2vec is None:
            check_count("dimensions", self.dimensions)
            check_count("epochs", self.epochs)
            seed = draw_seed(self.random_state)
            self.doc2vec_ = train_on_passages(
                context_terms(usages), dimensions=self.dimensions, epochs=self.epochs, seed=seed
            )
            # After so little training, all vectors point much the same way.
            self.centre_ = self._directions(usages).mean(axis=0)
        else:
            self.doc2vec_ = open_doc2vec(self.doc2vec)
            self.centre_ = np.zeros(self.doc2vec_.dimensions, np.float32)

    def _represent(self, usages: list[Usage]) -> Floats:
        return centred(self._directions(usages), self.centre_)

    def _directions(self, usages: list[Usage]) -> Floats:
        return np.asarray(unit_rows(self.doc2vec_._infer_terms(context_terms(usages))))

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        require_gensim()  # Fail on loading, not at the first prediction.
        return super()._from_state(state)
