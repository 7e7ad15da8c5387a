"""A sentence's tokens as columns, which is all that most writers need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from figcorpus import Word
from figcorpus.lemmas import lemmatise_sentence

# Text, start, end, lemma, part of speech, whether it is a metaphor, and its score.
TokenRow = tuple[str, int, int, str, str, bool, float]


class TokenColumns(NamedTuple):
    """What the segmenter and the model gave."""

    words: Sequence[Word]
    tags: Sequence[str]
    scores: Sequence[float]
    threshold: float

    def rows(self) -> Iterator[TokenRow]:
        """Yield each token's values."""
        lemmas = lemmatise_sentence([word.text for word in self.words], self.tags)
        threshold = self.threshold
        for word, lemma, tag, score in zip(self.words, lemmas, self.tags, self.scores, strict=True):
            yield word.text, word.start, word.end, lemma, tag, score >= threshold, score
