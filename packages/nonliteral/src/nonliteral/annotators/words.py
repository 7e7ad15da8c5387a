"""The layers that come straight from the encoder's heads."""

from collections.abc import Sequence

from figcorpus.lemmas import lemmatise_sentence
from nonliteral.annotators.batch import DECIMALS, Encoded, Resources


def add_word_classes(batch: Sequence[Encoded], resources: Resources) -> None:
    """Fill in each word's part of speech, and the lemma that goes with it."""
    for each in batch:
        texts, tags = [word.text for word in each.sentence.words], each.scores.tags
        each.tokens.update(pos=tags, lemma=lemmatise_sentence(texts, tags))


def add_metaphors(batch: Sequence[Encoded], resources: Resources) -> None:
    """Fill in each word's score, and whether that reaches the threshold."""
    for each in batch:
        scores = each.scores.metaphor.round(DECIMALS).tolist()
        each.tokens.update(score=scores, metaphor=[s >= resources.threshold for s in scores])
