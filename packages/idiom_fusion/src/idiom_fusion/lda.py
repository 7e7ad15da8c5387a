"""Latent Dirichlet allocation, by collapsed variational Bayes (CVB0; Asuncion et al., 2009).

Every step is an operation on whole arrays. gensim and scikit-learn loop over documents in Python,
which for short passages takes many times longer.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from idiom_fusion.arrays import Floats, Indices

_FOLD_IN_PASSES = 10
_SAMPLES = 5


def fit_topics(
    counts: csr_array, topics: int, *, alpha: float, beta: float, passes: int, seed: int
) -> Floats:
    """Return P(term | topic) as an array (terms, topics) (Liu and Hwa, eq. 2).

    Args:
        counts: (documents, terms).
        alpha: The prior count of each topic in a document.
        beta: The prior count of each term in a topic.
    """
    documents, words = _cells(counts)
    by_document = _summing(documents, counts, counts.shape[0])
    by_word = _summing(words, counts, counts.shape[1])
    # Each cell's distribution over topics.
    shares = _normalised(np.random.default_rng(seed).random((counts.nnz, topics), np.float32))
    for _ in range(passes):
        in_document, in_topic = by_document @ shares, by_word @ shares
        # Each count leaves out the word that it is used to explain.
        fresh = (in_document + alpha)[documents] - shares
        fresh *= (in_topic + beta)[words] - shares
        fresh /= (in_topic + beta).sum(axis=0) - shares
        shares = _normalised(fresh)
    in_topic = by_word @ shares + beta
    return np.asarray(in_topic / in_topic.sum(axis=0))


def topic_shares(counts: csr_array, topics: Floats, *, alpha: float) -> Floats:
    """Return P(topic | document) as an array (documents, topics) (Liu and Hwa, eq. 3)."""
    documents, words = _cells(counts)
    by_document = _summing(documents, counts, counts.shape[0])
    likelihood = topics[words]
    shares = _normalised(likelihood)
    for _ in range(_FOLD_IN_PASSES):
        shares = _normalised(((by_document @ shares + alpha)[documents] - shares) * likelihood)
    return _normalised(by_document @ shares + alpha)


def evidence_bound(
    counts: csr_array, topics: Floats, *, alpha: float, beta: float, seed: int
) -> float:
    """Estimate a lower bound on log P(D | M), with the topics and their shares integrated out.

    It is the mean of log P(words, z) - log q(z), over assignments z drawn from the fitted model q.
    The likelihood under the fitted topics themselves would rise with every topic added.
    """
    documents, words = (np.repeat(each, counts.data.astype(int)) for each in _cells(counts))
    posterior = _normalised(topic_shares(counts, topics, alpha=alpha)[documents] * topics[words])
    generator = np.random.default_rng(seed)
    bounds = []
    for _ in range(_SAMPLES):
        drawn = (np.log(posterior) + generator.gumbel(size=posterior.shape)).argmax(axis=1)
        in_topic, in_document = np.zeros(topics.T.shape), np.zeros((counts.shape[0], len(topics.T)))
        np.add.at(in_topic, (drawn, words), 1)
        np.add.at(in_document, (documents, drawn), 1)
        joint = _log_polya(in_topic, beta) + _log_polya(in_document, alpha)
        bounds.append(joint - np.log(posterior[np.arange(len(drawn)), drawn]).sum())
    return float(np.mean(bounds))


def _log_polya(counts: Floats, prior: float) -> float:
    """Return the log probability of each row's draws under a symmetric Dirichlet, summed."""
    total = prior * counts.shape[1]
    cells = gammaln(counts + prior) - gammaln(prior)
    return float(cells.sum() - (gammaln(counts.sum(axis=1) + total) - gammaln(total)).sum())


def _cells(counts: csr_array) -> tuple[Indices, Indices]:
    """Return the row and the column of each count."""
    return np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr)), counts.indices


def _summing(owners: Indices, counts: csr_array, size: int) -> csr_array:
    """Return the matrix that adds up each owner's cells, weighted by their counts."""
    cells = np.arange(counts.nnz)
    return csr_array((counts.data.astype(np.float32), (owners, cells)), shape=(size, counts.nnz))


def _normalised(rows: Floats) -> Floats:
    return np.asarray(rows / np.einsum("ij->i", rows)[:, None])
