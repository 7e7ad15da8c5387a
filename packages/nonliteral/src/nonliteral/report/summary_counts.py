"""A corpus's counts, taken a record at a time. They are those that ``scripts/tally.js`` takes."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from figcorpus.spelling import is_wordlike
from nonliteral.records.layers import Token
from nonliteral.records.word_classes import is_content_word

_EXAMPLES, _CONTEXT = 5, 80
_is_word = lru_cache(maxsize=100_000)(is_wordlike)
Json = Mapping[str, Any]


@dataclass(slots=True)
class Clusters:
    """The sums from which ``scripts/statistics.js`` finds an interval."""

    count: int = 0
    words: int = 0
    metaphors: int = 0
    word_squares: int = 0
    metaphor_squares: int = 0
    products: int = 0

    def add(self, words: int, metaphors: int) -> None:
        self.count += bool(words)
        self.words += words
        self.metaphors += metaphors
        self.word_squares += words * words
        self.metaphor_squares += metaphors * metaphors
        self.products += words * metaphors


@dataclass(slots=True)
class Group:
    """Some documents. The interval of a group of one goes by its sentences."""

    size: int = 0
    documents: Clusters = field(default_factory=Clusters)
    sentences: Clusters = field(default_factory=Clusters)
    figurative: int = 0
    literal: int = 0


@dataclass(slots=True)
class Term:
    """A lemma or an idiom: its figurative uses, and the documents that have any, by group too."""

    gloss: str
    uses: Counter[str | None] = field(default_factory=Counter)
    documents: Counter[str | None] = field(default_factory=Counter)
    total: int = 0
    literal: int = 0
    examples: list[tuple[str, str, str, str, str]] = field(default_factory=list)
    last_document: int = 0


class Tally:
    """Its size follows the vocabulary and the groups, not the length of the corpus."""

    def __init__(self) -> None:
        self.total = Group()
        self.groups: dict[str | None, Group] = {}
        self.lemmas: dict[str, Term] = {}
        self.idioms: dict[str, Term] = {}
        self._group: str | None = None
        self._words = self._metaphors = 0
        self._random = random.Random(0)

    def begin_document(self, group: str | None) -> None:
        """End the document before, and begin one in this group."""
        self.end_document()
        self._group = group
        for counts in (self.total, self.groups.setdefault(group, Group())):
            counts.size += 1

    def end_document(self) -> None:
        """Count the document as one cluster."""
        if self._words:
            for counts in (self.total, self.groups[self._group]):
                counts.documents.add(self._words, self._metaphors)
        self._words = self._metaphors = 0

    def add(self, record: Json) -> None:
        """Count a sentence of the document."""
        words = [token for token in record["tokens"] if _is_word(token["text"])]
        metaphors = [t for t in words if t["metaphor"] and is_content_word(Token(**t))]
        for token in metaphors:
            self._count(self.lemmas, (token["lemma"] or token["text"]).lower(), token, record)
        for use in record["idioms"]:
            self._count(self.idioms, use["idiom"], use, record)
        figurative = sum(use["figurative"] for use in record["idioms"])
        self._words += len(words)
        self._metaphors += len(metaphors)
        for counts in (self.total, self.groups[self._group]):
            counts.sentences.add(len(words), len(metaphors))
            counts.figurative += figurative
            counts.literal += len(record["idioms"]) - figurative

    def _count(self, terms: dict[str, Term], name: str, use: Json, record: Json) -> None:
        term = terms.get(name) or terms.setdefault(name, Term(use.get("gloss", "")))
        if not use.get("figurative", True):
            term.literal += 1
            return
        term.total += 1
        term.uses[self._group] += 1
        if term.last_document != self.total.size:
            term.last_document = self.total.size
            term.documents[self._group] += 1
        # Reservoir sampling: every use has the same chance, however late it comes.
        if term.total <= _EXAMPLES:
            term.examples.append(_example(use, record))
        elif (place := self._random.randrange(term.total)) < _EXAMPLES:
            term.examples[place] = _example(use, record)


def _example(use: Json, record: Json) -> tuple[str, str, str, str, str]:
    text, start, end = record["text"], use["start"] - record["start"], use["end"] - record["start"]
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return before, text[start:end], after, record["source"], record["doc"]
