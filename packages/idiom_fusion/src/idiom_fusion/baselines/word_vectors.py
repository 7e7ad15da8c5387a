"""Word vectors for the two baselines that learn from no labels."""

import os
from collections.abc import Sequence

import numpy as np

from figcorpus import InputError
from idiom_fusion.arrays import Floats, unit_rows
from idiom_fusion.doc2vec.model import Doc2VecModel, open_doc2vec

Source = Doc2VecModel | str | os.PathLike[str]


def with_word_vectors(source: Source) -> Doc2VecModel:
    """Open a doc2vec model that has word vectors."""
    model = open_doc2vec(source)
    if model.word_vectors is None:
        raise InputError("This doc2vec model has no word vectors. Make one with train_doc2vec.")
    return model


def directions(model: Doc2VecModel, terms: Sequence[str]) -> Floats:
    """Return a vector of length 1 for each term that the model knows."""
    rows = [model._index[each] for each in terms if each in model._index]
    return np.asarray(unit_rows(np.asarray(model.word_vectors)[rows].astype(np.float64)))


def near_terms(model: Doc2VecModel, terms: Sequence[str], count: int) -> set[str]:
    """Return the terms with the highest cosine to each of these, as stand-ins for synonyms."""
    similarity = directions(model, terms) @ directions(model, model.vocabulary).T
    return {
        model.vocabulary[i] for i in np.argsort(-similarity, kind="stable")[:, : count + 1].flat
    }
