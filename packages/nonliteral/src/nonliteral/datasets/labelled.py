"""A user's labelled file: an export that they have corrected, or a table of idioms' uses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from figcorpus import InputError
from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord
from figcorpus.readers.files import opened
from figcorpus.spelling import is_wordlike
from nonliteral.formats.reading import has_labels, kind_of, read_labels
from nonliteral.records.record import Tagged, untagged

_Row = TypeVar("_Row")


@dataclass(frozen=True, slots=True)
class Origin:
    """A label's document and sentence. `checked` is None where the file does not say."""

    text_id: str = ""
    sentence_id: str = ""
    checked: bool | None = None


@dataclass(frozen=True)
class LabelledFile:
    """The file's labels, in the records that the data sets have.

    Attributes:
        sentences: Those in which every word has a label.
        passages: The idioms.
        targets: The labelled words of the other sentences, as in a filtered table.
        sentence_origins: One for each of `sentences`; likewise for the other two.
    """

    sentences: list[LabelledSentence] = field(default_factory=list)
    passages: list[IdiomPassage] = field(default_factory=list)
    targets: list[TargetWord] = field(default_factory=list)
    sentence_origins: list[Origin] = field(default_factory=list)
    passage_origins: list[Origin] = field(default_factory=list)
    target_origins: list[Origin] = field(default_factory=list)


def read_labelled(path: str) -> LabelledFile:
    """Read a labelled file, or say which line or row is wrong."""
    with opened(path) as file:
        is_usages = kind_of(file) in ("csv", "text") and not has_labels(file)
        tagged = [] if is_usages else list(read_labels(file))
    if is_usages:
        return _read_usages(path)
    labelled = LabelledFile()
    for record, text_id in zip(tagged, _text_ids(tagged), strict=True):
        _add(record, Origin(text_id, str(record.number), record.note.checked), labelled)
    if not (labelled.sentences or labelled.passages or labelled.targets):
        raise InputError(f"{path} holds no labels. Give a file in which words or idioms have them.")
    return labelled


def only_checked(labelled: LabelledFile, path: str) -> LabelledFile:
    """Leave out what the file marks as unchecked: those labels are still a model's."""

    def checked(rows: Sequence[_Row], origins: Sequence[Origin]) -> list[_Row]:
        return [row for row, its in zip(rows, origins, strict=True) if its.checked is not False]

    origins = labelled.sentence_origins, labelled.passage_origins, labelled.target_origins
    kept = LabelledFile(
        checked(labelled.sentences, labelled.sentence_origins),
        checked(labelled.passages, labelled.passage_origins),
        checked(labelled.targets, labelled.target_origins),
        *(checked(each, each) for each in origins),
    )
    if not (kept.sentences or kept.passages or kept.targets):
        raise InputError(
            f"No sentence of {path} is marked as checked. Correct or confirm some in the report, "
            "or fill in the table's checked column."
        )
    return kept


def _read_usages(path: str) -> LabelledFile:
    from idiom_fusion import read_usages

    passages = [
        IdiomPassage(text=usage.text, idiom=usage.idiom, spans=usage.spans, figurative=figurative)
        for usage, figurative in zip(*read_usages(path), strict=True)
    ]
    return LabelledFile(passages=passages, passage_origins=[Origin()] * len(passages))


def _text_ids(tagged: Sequence[Tagged]) -> list[str]:
    """Name each sentence's document, with its source where two sources use the same name."""
    names = [(record.source, record.doc) for record in tagged]
    sources = Counter(doc for _, doc in set(names))
    return [doc if sources[doc] == 1 else f"{source}:{doc}" for source, doc in names]


def _add(record: Tagged, origin: Origin, labelled: LabelledFile) -> None:
    sentence = record.sentence
    for use in sentence.idioms:
        span = (use.start - sentence.start, use.end - sentence.start)
        labelled.passages.append(
            IdiomPassage(
                text=sentence.text, idiom=use.idiom, spans=(span,), figurative=use.figurative
            )
        )
        labelled.passage_origins.append(origin)
    if not sentence.tokens:
        return
    by_span = {(token.start, token.end): token for token in sentence.tokens}
    placed = untagged(record).sentence.words
    words = tuple(word.text for word in placed)
    tokens = [by_span.get((word.start, word.end)) for word in placed]
    ids = {"text_id": origin.text_id, "sentence_id": origin.sentence_id}
    if all(token or not is_wordlike(word) for token, word in zip(tokens, words, strict=True)):
        labels = tuple(bool(token and token.metaphor) for token in tokens)
        tags = tuple(token.pos if token else "" for token in tokens)
        labelled.sentences.append(LabelledSentence(words=words, labels=labels, tags=tags, **ids))
        labelled.sentence_origins.append(origin)
        return
    for position, token in enumerate(tokens):
        if token:
            target = TargetWord(words=words, position=position, metaphor=token.metaphor, **ids)
            labelled.targets.append(target)
            labelled.target_origins.append(origin)
