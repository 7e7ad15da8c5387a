"""The table of annotators. Each fills its own layers, and may read those that come before it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nonliteral.annotators import idioms, words
from nonliteral.annotators.batch import Encoded, Resources


class Annotator(NamedTuple):
    """A function that takes a batch of encoded sentences, and the full names of what it fills."""

    annotate: Callable[[Sequence[Encoded], Resources], None]
    layers: tuple[str, ...]


ANNOTATORS = (
    Annotator(words.add_word_classes, ("tokens.lemma", "tokens.pos")),
    Annotator(words.add_metaphors, ("tokens.metaphor", "tokens.score")),
    Annotator(
        idioms.add_idioms, ("idioms.idiom", "idioms.figurative", "idioms.score", "idioms.gloss")
    ),
)
TAGGED_LAYERS = tuple(name for annotator in ANNOTATORS for name in annotator.layers)
