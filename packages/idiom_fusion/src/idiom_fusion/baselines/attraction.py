"""Karov and Edelman's (1998) similarities, in which words and sentences define each other."""

import numpy as np
from scipy.sparse import csr_array

from idiom_fusion.arrays import Floats


def word_affinities(present: csr_array, weights: Floats, *, max_iter: int, tol: float) -> Floats:
    """Return each word's best match in each sentence, as an array (words, sentences).

    A word starts by resembling only itself. A sentence's similarity to another is the weighted
    sum of its words' best matches there. A word's similarity to another is the mean, over its
    sentences, of the best match among the other's sentences.

    Args:
        present: (sentences, words): 1 where the sentence has the word.
        weights: Each word's weight.
        max_iter: The most rounds. Similarities never fall, and given time all reach 1.
        tol: Stop sooner, when no similarity of sentences rises by this much.
    """
    holders = csr_array(present.T)
    in_sentence, in_word = row_shares(present * weights), row_shares(holders)
    affinity: Floats = holders.toarray().astype(np.float32)
    sentences = in_sentence @ affinity
    for _ in range(max_iter - 1):
        words = in_word @ _best_in_each(sentences, holders)
        affinity = _best_in_each(words, present)
        earlier, sentences = sentences, in_sentence @ affinity
        if np.abs(sentences - earlier).max() < tol:
            break
    return affinity


def row_shares(matrix: csr_array) -> csr_array:
    """Scale each row to sum to 1. An empty row stays empty."""
    totals = matrix.sum(axis=1)
    return csr_array(matrix / np.where(totals > 0, totals, 1)[:, None], dtype=np.float32)


def _best_in_each(similarity: Floats, groups: csr_array) -> Floats:
    """Return, for each row and each group of columns, the row's highest value in the group."""
    columns = np.ascontiguousarray(similarity.T)
    members = np.split(groups.indices, groups.indptr[1:-1])
    return np.stack([columns[each].max(axis=0, initial=0) for each in members], axis=1)
