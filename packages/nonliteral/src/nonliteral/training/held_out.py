"""The sentences and idioms that are kept for measuring."""

from collections.abc import Iterator
from functools import cached_property

from figcorpus import split_sentences
from figcorpus.datasets import IdiomPassage
from figcorpus.datasets.files import has_data
from figcorpus.joining import join_words
from figcorpus.spelling import fingerprint
from idiom_fusion.naming import idiom_key
from idiom_fusion.spotting.patterns import signature
from nonliteral.datasets.named import DataSet, Row

_HELD_OUT = {
    "metaphor/vua_shared_task": [DataSet("vua-shared-task", "test")],
    "idioms/magpie_typebased": [DataSet("magpie", "test"), DataSet("magpie", "dev")],
    "idioms/semeval2013_5b": [DataSet("semeval", "all")],
}
# Shorter sentences ("Yes.") recur by chance, so they count only where they are a whole row.
_DISTINCTIVE_LETTERS = 20


class HeldOut:
    """Detects training rows that are in the evaluation sets. VUA and MAGPIE share sentences."""

    def __init__(self) -> None:
        present = (each for folder, sets in _HELD_OUT.items() if has_data(folder) for each in sets)
        rows = [row for each in present for row in each.rows()]
        self._marks = {mark for row in rows for mark in _marks(_text(row))}
        self._idioms = {row.idiom for row in rows if isinstance(row, IdiomPassage)}

    def has_row(self, row: Row) -> bool:
        """Tell whether a row shares a sentence or an idiom with a data set for measuring."""
        is_of_idiom = isinstance(row, IdiomPassage) and self.has_idiom(row.idiom)
        return is_of_idiom or self.has_text(_text(row))

    def has_text(self, text: str) -> bool:
        """The same for a text's sentences."""
        return not self._marks.isdisjoint(_marks(text))

    def has_idiom(self, name: str) -> bool:
        """The same for an idiom, under any of its names."""
        return idiom_key(name) in self._keys or signature(name) in self._keys

    @cached_property
    def _keys(self) -> set[tuple[str, ...]]:
        return {key(name) for name in self._idioms for key in (idiom_key, signature)}


def _text(row: Row) -> str:
    return row.text if isinstance(row, IdiomPassage) else join_words(row.words).text


def _marks(text: str) -> Iterator[str]:
    """Fingerprint a text, and each sentence in it, since corpora split sentences differently."""
    yield fingerprint(text)
    for sentence in split_sentences(text):
        if len(mark := fingerprint(sentence.text)) >= _DISTINCTIVE_LETTERS:
            yield mark
