"""Unlabelled sentences from Wikipedia, for a teacher to label."""

import random
from collections import Counter

from figcorpus import split_sentences
from figcorpus.datasets.files import data_path
from idiom_fusion import Spotter
from idiom_fusion.doc2vec.articles import read_articles
from nonliteral.training.held_out import HeldOut
from seq_metaphor.encoder.examples import Example

_WORDS = range(6, 41)
_USES_OF_AN_IDIOM = 16
_SHARE_OF_THE_REST = 0.04


def wikipedia_sentences(held_out: HeldOut) -> list[Example]:
    """Mine some uses of each idiom, which are often literal here, and sample other sentences."""
    rng, spotter = random.Random(0), Spotter()
    lines = [line for text in read_articles(data_path("wikipedia")) for line in text.splitlines()]
    rng.shuffle(lines)
    uses: Counter[str] = Counter()
    examples = []
    for sentence in (each for line in lines for each in split_sentences(line)):
        if len(sentence.words) not in _WORDS:
            continue
        words = tuple(word.text for word in sentence.words)
        names = [match.idiom.name for match in spotter.find(words)]
        is_wanted = any(uses[name] < _USES_OF_AN_IDIOM for name in names)
        if not (is_wanted or rng.random() < _SHARE_OF_THE_REST):
            continue
        if not (any(map(held_out.has_idiom, names)) or held_out.has_text(sentence.text)):
            uses.update(names)
            examples.append(Example(words=words))
    return examples
