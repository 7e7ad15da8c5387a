"""Words reduced to the terms that the bag-of-words, topic and doc2vec models count."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from nltk.stem.snowball import EnglishStemmer
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from figcorpus import split_words
from figcorpus.lemmas import base_forms
from figcorpus.spelling import is_wordlike, plain_spelling
from idiom_fusion.usage import Usage, marked_positions

# scikit-learn's list has words with senses as concrete as any, and lacks contractions.
_NOT_STOP_WORDS = "bill bottom call cry detail empty fill fire front interest mill move serious"
_NOT_STOP_WORDS += " show side sincere system thick thin top"
_STOP_WORDS = ENGLISH_STOP_WORDS - set(_NOT_STOP_WORDS.split()) | set(
    "'s 're 've 'll 'd 'm n't ca wo s t ve ll d m don did does just".split()
)
_LETTERS = re.compile(r"[^\W\d_]+")
_STEMMER = EnglishStemmer()


class Context(NamedTuple):
    """A usage's words, in lower case and plain spelling."""

    content: tuple[str, ...]  # Outside the idiom, without stop words.
    own: tuple[str, ...]  # The idiom's, without stop words unless it has no others.
    before: str  # The word or mark on each side of the idiom, or "" at an end of the text.
    after: str


@lru_cache(maxsize=4096)
def context_of(usage: Usage) -> Context:
    """Divide a usage's words. Cross-validation asks for the same usage many times."""
    words = split_words(usage.text)
    marked = marked_positions(usage, words)
    plain = [plain_spelling(word.text).lower() for word in words]
    own = [plain[position] for position in marked if is_wordlike(plain[position])]
    outside = (word for position, word in enumerate(plain) if position not in marked)
    return Context(
        content=tuple(content_words(" ".join(outside))),
        own=tuple(content_words(" ".join(own)) or own),
        before=plain[marked[0] - 1] if marked[0] else "",
        after=plain[marked[-1] + 1] if marked[-1] + 1 < len(plain) else "",
    )


def content_words(text: str) -> list[str]:
    """Return a text's runs of letters in lower case, without stop words."""
    words = _LETTERS.findall(plain_spelling(text).lower())
    return [word for word in words if len(word) > 1 and word not in _STOP_WORDS]


def lemma(word: str) -> str:
    """Return a lower-case word's dictionary form, with no part of speech to go by."""
    return (*base_forms(word, "VERB"), *base_forms(word, "NOUN"), word)[0]


@lru_cache(maxsize=200_000)
def term(word: str) -> str:
    """Stem the lemma: a stemmer alone would keep "took" from "taken"."""
    return str(_STEMMER.stem(lemma(word)))


def terms(words: Iterable[str]) -> list[str]:
    """Reduce each word to its term."""
    return [term(word) for word in words]


def context_terms(usages: Iterable[Usage]) -> list[list[str]]:
    """Return the terms around each idiom."""
    return [terms(context_of(usage).content) for usage in usages]


def vocabulary_of(documents: Iterable[Sequence[str]]) -> dict[str, int]:
    """Number the terms in alphabetical order."""
    known = sorted({each for document in documents for each in document})
    return {each: column for column, each in enumerate(known)}


def count_terms(documents: Sequence[Sequence[str]], vocabulary: Mapping[str, int]) -> csr_array:
    """Return counts (documents, vocabulary). There is always a column, even if it is empty."""
    columns = [[vocabulary[t] for t in document if t in vocabulary] for document in documents]
    flat = np.array([column for row in columns for column in row], np.int32)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    counts = csr_array(
        (np.ones(len(flat)), flat, starts), shape=(len(documents), max(1, len(vocabulary)))
    )
    counts.sum_duplicates()
    return counts
