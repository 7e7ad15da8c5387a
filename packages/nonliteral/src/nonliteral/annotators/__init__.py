"""The list of annotators. Each fills its own layers, and may read those that come before it."""

from collections.abc import Callable, Sequence

from nonliteral.annotators import idioms, words
from nonliteral.annotators.batch import Encoded, Resources

Annotator = Callable[[Sequence[Encoded], Resources], None]

ANNOTATORS: list[Annotator] = [words.add_word_classes, words.add_metaphors, idioms.add_idioms]
