"""A trained doc2vec model, held as arrays. Only inference needs gensim."""

import copy
import os
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from idiom_fusion.arrays import Floats
from idiom_fusion.doc2vec.requirement import require_gensim
from idiom_fusion.storage import Storable
from idiom_fusion.terms import content_words, terms

# Distributed bag of words, which Lau and Baldwin (2016) found the better of the two forms.
GENSIM_SETTINGS = {"dm": 0, "hs": 0, "negative": 5}
_INFERENCE_RATES = np.linspace(0.05, 0.005, 10)
_LONGEST = 10_000  # gensim ignores the rest of a longer document.
_CACHE_SIZE = 20_000


class Doc2VecModel(Storable):
    """Turns texts into paragraph vectors. Make one with `train_doc2vec` or `load`."""

    _STORED = ("vocabulary", "counts", "output_weights", "word_vectors", "sample")

    def __init__(
        self,
        *,
        vocabulary: list[str],
        counts: NDArray[np.int64],
        output_weights: Floats,
        word_vectors: Floats | None,
        sample: float,
    ) -> None:
        self.vocabulary = vocabulary
        self.counts = counts
        self.output_weights = output_weights
        self.word_vectors = word_vectors
        self.sample = sample

    def __repr__(self) -> str:
        return f"<Doc2VecModel: {len(self.vocabulary):,} terms, {self.dimensions} dimensions>"

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It is immutable, so an estimator's clones can share it.

    def __getstate__(self) -> dict[str, Any]:
        return self._state()

    @property
    def dimensions(self) -> int:
        """The length of a vector."""
        return int(self.output_weights.shape[1])

    def infer(self, texts: Iterable[str]) -> Floats:
        """Return a vector for each text, which depends on that text alone.

        A text with no known word gets zeros.
        """
        if isinstance(texts, str):
            raise TypeError("Expected a list of texts, but got a single one. Put it in a list.")
        return self._infer_terms([terms(content_words(text)) for text in texts])

    def _infer_terms(self, documents: Sequence[Sequence[str]]) -> Floats:
        vectors = np.zeros((len(documents), self.dimensions), np.float32)
        for row, document in enumerate(documents):
            known = tuple(each for each in document if each in self._index)[:_LONGEST]
            vector = self._cache.get(known)
            if vector is None:
                if len(self._cache) >= _CACHE_SIZE:
                    self._cache.clear()
                vector = self._cache[known] = self._descend(known)
            vectors[row] = vector
        return vectors

    def _descend(self, document: Sequence[str]) -> Floats:
        """Infer one vector like gensim's `infer_vector`, but with a seed that is reproducible."""
        train = require_gensim().models.doc2vec_inner.train_document_dbow
        vector = np.zeros((1, self.dimensions), np.float32)
        if not document:
            return vector
        model = copy.copy(self._gensim)  # A copy with its own generator is thread-safe.
        model.random = np.random.RandomState(zlib.crc32(" ".join(document).encode()))
        fixed = {"learn_words": False, "learn_hidden": False}
        own = {"doctag_vectors": vector, "doctags_lockf": np.ones(1, np.float32)}
        for rate in _INFERENCE_RATES:
            train(model, document, [0], rate, **fixed, **own)
        return vector

    @cached_property
    def _cache(self) -> dict[tuple[str, ...], Floats]:
        return {}

    @cached_property
    def _index(self) -> dict[str, int]:
        return {each: row for row, each in enumerate(self.vocabulary)}

    @cached_property
    def _gensim(self) -> Any:
        # gensim's native code does not check these sizes.
        if not len(self.vocabulary) == len(self.counts) == len(self.output_weights):
            raise ValueError("Expected a count and a row of weights for each term.")
        model = require_gensim().models.Doc2Vec(vector_size=self.dimensions, **GENSIM_SETTINGS)
        model.wv.index_to_key, model.wv.key_to_index = self.vocabulary, self._index
        model.wv.expandos["count"] = self.counts
        kept = np.ones(len(self.counts))
        if self.sample:  # Mikolov et al.'s (2013) subsampling of frequent words, as in gensim.
            rarity = self.sample * self.counts.sum() / self.counts
            kept = np.minimum(1, np.sqrt(rarity) + rarity)
        model.wv.expandos["sample_int"] = (kept * (2**32 - 1)).astype(np.uint32)
        model.syn1neg = np.ascontiguousarray(self.output_weights, np.float32)
        model.make_cum_table()
        return model

    def _state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._STORED}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        return cls(**state)


def open_doc2vec(model: Doc2VecModel | str | os.PathLike[str]) -> Doc2VecModel:
    """Accept a model, or the folder that it was saved in."""
    return model if isinstance(model, Doc2VecModel) else Doc2VecModel.load(model)
