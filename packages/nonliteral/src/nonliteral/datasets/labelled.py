"""A user's labelled file: an export that they have corrected, or a table of idioms' uses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from figcorpus import InputError
from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord
from figcorpus.readers.files import opened
from figcorpus.spelling import is_wordlike
from nonliteral.formats.reading import has_labels, kind_of, read_labels
from nonliteral.records.record import Tagged, untagged


@dataclass
class LabelledFile:
    """The file's labels, in the records that the data sets have.

    Attributes:
        sentences: Those in which every word has a label.
        passages: The idioms.
        targets: The labelled words of the other sentences, as in a filtered table.
        unchecked: How many sentences were left out, since their labels are still a model's.
    """

    sentences: list[LabelledSentence] = field(default_factory=list)
    passages: list[IdiomPassage] = field(default_factory=list)
    targets: list[TargetWord] = field(default_factory=list)
    unchecked: int = 0


def read_labelled(path: str) -> LabelledFile:
    """Read a labelled file. Where it says which sentences a person checked, only those count."""
    with opened(path) as file:
        if kind_of(file) in ("csv", "text") and not has_labels(file):
            return LabelledFile(passages=read_passages(path))
        records = list(read_labels(file))
    labelled = LabelledFile()
    for record, text_id in zip(records, _text_ids(records), strict=True):
        if record.note.checked is False:
            labelled.unchecked += bool(record.sentence.text)
        else:
            _add(record, text_id, labelled)
    if labelled.sentences or labelled.passages or labelled.targets:
        return labelled
    if labelled.unchecked:
        raise InputError(
            f"No sentence of {path} is marked as checked. Correct or confirm some in the report, "
            "or fill in the table's checked column."
        )
    raise InputError(f"{path} holds no labels. Give a file in which words or idioms have them.")


def read_passages(path: str | Path) -> list[IdiomPassage]:
    """Read a table of idioms' uses."""
    from idiom_fusion import read_usages

    return [
        IdiomPassage(text=usage.text, idiom=usage.idiom, spans=usage.spans, figurative=figurative)
        for usage, figurative in zip(*read_usages(path), strict=True)
    ]


def _text_ids(tagged: Sequence[Tagged]) -> list[str]:
    """Name each sentence's document, with its source where two sources use the same name."""
    names = [(record.source, record.doc) for record in tagged]
    sources = Counter(doc for _, doc in set(names))
    return [doc if sources[doc] == 1 else f"{source}:{doc}" for source, doc in names]


def _add(record: Tagged, text_id: str, labelled: LabelledFile) -> None:
    sentence = record.sentence
    for use in sentence.idioms:
        span = (use.start - sentence.start, use.end - sentence.start)
        labelled.passages.append(
            IdiomPassage(
                text=sentence.text, idiom=use.idiom, spans=(span,), figurative=use.figurative
            )
        )
    if not sentence.tokens:
        return
    by_span = {(token.start, token.end): token for token in sentence.tokens}
    placed = untagged(record).sentence.words
    words = tuple(word.text for word in placed)
    tokens = [by_span.get((word.start, word.end)) for word in placed]
    ids = {"text_id": text_id, "sentence_id": str(record.number)}
    if all(token or not is_wordlike(word) for token, word in zip(tokens, words, strict=True)):
        labels = tuple(bool(token and token.metaphor) for token in tokens)
        tags = tuple(token.pos if token else "" for token in tokens)
        labelled.sentences.append(LabelledSentence(words=words, labels=labels, tags=tags, **ids))
        return
    for position, token in enumerate(tokens):
        if token:
            target = TargetWord(words=words, position=position, metaphor=token.metaphor, **ids)
            labelled.targets.append(target)
