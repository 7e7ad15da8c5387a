"""Precision, recall and F1 on metaphorical words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from figcorpus import Word, split_sentences
from figcorpus.datasets import LabelledSentence, TargetWord
from figcorpus.joining import join_words, overlapping
from figcorpus.metrics import Confusion
from nonliteral.pipeline import Pipeline
from nonliteral.records.record import Record

_WORD_CLASSES = ("VERB", "NOUN", "ADJ", "ADV", "ADP")
_SENTENCE_ENDS = frozenset(".?!\u2019\u201d")


@dataclass(frozen=True)
class MetaphorScores:
    """The scores on one subset of the words, from 0 to 1, or None with nothing to count."""

    subset: str
    words: int
    precision: float | None
    recall: float | None
    f1: float | None
    accuracy: float

    @classmethod
    def of(cls, subset: str, pairs: Iterable[tuple[bool, bool]]) -> "MetaphorScores":
        """Score (true label, predicted label) pairs."""
        c = Confusion.of(pairs)
        return cls(subset, words=c.total, accuracy=c.accuracy, **c.where_defined())


def score_targets(pipeline: Pipeline, targets: Sequence[TargetWord], subset: str) -> MetaphorScores:
    """Score one word in each sentence."""
    sentences = list(dict.fromkeys(target.words for target in targets))
    labels = dict(zip(sentences, _labels(pipeline, sentences), strict=True))
    return MetaphorScores.of(subset, ((t.metaphor, labels[t.words][t.position]) for t in targets))


def score_sentences(
    pipeline: Pipeline, sentences: Sequence[LabelledSentence]
) -> list[MetaphorScores]:
    """Score every word: as split, as raw text, and by genre and word class."""
    if not sentences:
        return []
    pairs = []
    genres, classes = defaultdict(list), defaultdict(list)
    predicted = _labels(pipeline, [sentence.words for sentence in sentences])
    for sentence, labels in zip(sentences, predicted, strict=True):
        for position, pair in enumerate(zip(sentence.labels, labels, strict=True)):
            pairs.append(pair)
            genres[sentence.genre].append(pair)
            classes[sentence.tags[position] if sentence.tags else ""].append(pair)
    raw = zip((label for label, _ in pairs), labels_from_raw_text(pipeline, sentences), strict=True)
    return [
        MetaphorScores.of("all words", pairs),
        MetaphorScores.of("all words, from raw text", raw),
        *(MetaphorScores.of(f"genre: {name}", genres[name]) for name in sorted(genres) if name),
        *(
            MetaphorScores.of(f"class: {tag}", classes[tag])
            for tag in _WORD_CLASSES
            if classes[tag]
        ),
    ]


def _labels(pipeline: Pipeline, sentences: Sequence[Sequence[str]]) -> list[list[bool]]:
    return [(s.metaphor >= pipeline.threshold).tolist() for s in pipeline.model.predict(sentences)]


def labels_from_raw_text(
    pipeline: Pipeline, sentences: Sequence[LabelledSentence]
) -> Iterator[bool]:
    """Rebuild running text and segment it anew. A word is marked if a token inside it is."""
    for _, group in groupby(sentences, key=lambda sentence: sentence.text_id):
        text = ""
        given: list[Word] = []
        for sentence in group:
            joined = join_words(sentence.words)
            given += [Word(w.text, len(text) + w.start, len(text) + w.end) for w in joined.words]
            # A sentence without a final stop is a heading or a turn, and has a line to itself.
            text += joined.text + (" " if joined.text[-1:] in _SENTENCE_ENDS else "\n\n")
        tagged = pipeline.tag(Record(sentence=sentence) for sentence in split_sentences(text))
        tokens = [token for record in tagged for token in record.sentence.tokens]
        for indices in overlapping(given, [Word(t.text, t.start, t.end) for t in tokens]):
            yield any(tokens[index].metaphor for index in indices)
