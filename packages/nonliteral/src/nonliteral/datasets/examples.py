"""Labelled data, segmented again as the product segments raw text."""

import re
from collections.abc import Sequence

from figcorpus import Word, split_sentences, split_words
from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord
from figcorpus.joining import join_words, overlapping
from figcorpus.spelling import is_wordlike
from idiom_fusion.spotting.lexicon import ARTICLES
from seq_metaphor.encoder.examples import Example, IdiomLabel

_SPACED_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")
_CONTEXT_WORDS = 30


def from_words(
    words: Sequence[str], labels: Sequence[bool | None], tags: Sequence[str | None] | None = None
) -> Example:
    """Join pre-split words into text, split that, and carry the labels over by offset."""
    joined = join_words(words)
    ours = split_words(joined.text)
    metaphors: list[bool | None] = []
    new_tags: list[str | None] = []
    for word, sources in zip(ours, overlapping(ours, joined.words), strict=True):
        known = [labels[index] for index in sources if labels[index] is not None]
        metaphors.append(any(known) if known and is_wordlike(word.text) else None)
        new_tags.append(tags[sources[0]] if tags and is_wordlike(word.text) else None)
    return Example(words=_texts(ours), metaphors=tuple(metaphors), tags=tuple(new_tags))


def from_row(row: LabelledSentence | TargetWord | IdiomPassage) -> Example:
    """Convert a row of any data set."""
    if isinstance(row, LabelledSentence):
        return from_words(row.words, row.labels, row.tags)
    if isinstance(row, TargetWord):
        labels = [row.metaphor if i == row.position else None for i in range(len(row.words))]
        return from_words(row.words, labels)
    return _from_passage(row)


def _from_passage(passage: IdiomPassage) -> Example:
    """Keep the sentence that holds the idiom, or the words around it where that is long."""
    # MAGPIE spaces out its hyphens. Invisible joiners close them up and leave the offsets alone.
    text = _SPACED_HYPHEN.sub("\u2060-\u2060", passage.text)
    first, last = passage.spans[0][0], passage.spans[-1][1]
    sentences = [s for s in split_sentences(text) if s.start < last and s.end > first]
    words = [word for sentence in sentences for word in sentence.words]
    marked = [
        position
        for position, word in enumerate(words)
        if any(word.start < end and word.end > start for start, end in passage.spans)
    ]
    start = max(0, marked[0] - _CONTEXT_WORDS)
    texts = [word.replace("\u2060", "") for word in _texts(words)]
    keywords = [p for p in marked if is_wordlike(texts[p]) and texts[p].lower() not in ARTICLES]
    use = IdiomLabel(
        idiom=passage.idiom,
        positions=tuple(position - start for position in keywords or marked),
        figurative=passage.figurative,
    )
    return Example(words=tuple(texts[start : marked[-1] + 1 + _CONTEXT_WORDS]), idioms=(use,))


def _texts(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)
