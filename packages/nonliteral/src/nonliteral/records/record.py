"""A sentence and its place: what readers yield, the pipeline tags, and formats write and read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Generic, TypeVar

import figcorpus
from figcorpus import Word, split_words
from figcorpus.documents import NO_NOTE, SentenceNote
from nonliteral.records.layers import LAYERS, Sentence, Token
from nonliteral.records.schema import Layer, Layers

_CHARACTERS_A_TOKEN = 200  # 200 characters use about as much memory as one token.
_Sentence = TypeVar("_Sentence", figcorpus.Sentence, Sentence)
_Other = TypeVar("_Other", figcorpus.Sentence, Sentence)


@dataclass(frozen=True, kw_only=True)
class Provenance:
    """The model that gave some labels. Thresholds are by "word" and "idiom"."""

    name: str
    thresholds: dict[str, float]
    default_thresholds: dict[str, float]
    is_shipped: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(Generic[_Sentence]):
    """A sentence, before or after tagging, with all that its file says about it.

    Attributes:
        source: The file's path.
        doc: The file's name, or the row's id or number.
        number: The sentence's number in the document, from 0.
        columns: The row's other cells, by heading.
        provenance: The model that tagged it. None before tagging, and if a file gave the labels.
        export: The labelled file that its words were taken from, to be tagged afresh.
        document_text: Only on a document's last sentence, and only where documents are wanted.
    """

    sentence: _Sentence
    source: str = ""
    doc: str = ""
    number: int = 0
    columns: Mapping[str, str] = field(default_factory=dict)
    note: SentenceNote = NO_NOTE
    provenance: Provenance | None = None
    export: str = ""
    document_text: str | None = None

    def continues(self, previous: "Record[Any] | None") -> bool:
        """Tell whether this is in the same document as the record before. Rows may share an id."""
        return (
            previous is not None
            and (previous.source, previous.doc) == (self.source, self.doc)
            and previous.number < self.number
        )

    def with_sentence(self, sentence: _Other, **changes: Any) -> "Record[_Other]":
        """Return another sentence in the same place."""
        retyped: Record[Any] = self
        return replace(retyped, sentence=sentence, **changes)


Untagged = Record[figcorpus.Sentence]
Tagged = Record[Sentence]


def weight(record: Untagged) -> int:
    """Estimate the work and the memory that a record takes, in words."""
    cells = () if record.number else record.columns.values()  # A document's records share them.
    characters = len(record.document_text or record.sentence.text) + sum(map(len, cells))
    return len(record.sentence.words) + 2 + len(cells) // 2 + characters // _CHARACTERS_A_TOKEN


def untagged(record: Tagged) -> Untagged:
    """Remove the labels, and restore the words whose rows a person has filtered out."""
    sentence, end = record.sentence, record.sentence.start
    words: list[Word] = []
    last = Word("", sentence.end, sentence.end)
    for word in [*(Word(t.text, t.start, t.end) for t in sentence.tokens), last]:
        if gap := sentence.text[end - sentence.start : word.start - sentence.start].rstrip():
            words += [Word(w.text, end + w.start, end + w.end) for w in split_words(gap)]
        words.append(word)
        end = word.end
    bare = figcorpus.Sentence(sentence.text, sentence.start, sentence.end, tuple(words[:-1]))
    return record.with_sentence(bare, note=replace(record.note, checked=None))


def as_dict(record: Tagged, layers: Layers = LAYERS) -> dict[str, Any]:
    """Return the JSON record that ``docs/output.md`` describes."""
    sentence = record.sentence
    return {
        **names_of(record),
        **{"start": sentence.start, "end": sentence.end, "text": sentence.text},
        "tokens": _dicts(sentence.tokens, keys_of(Token, layers.tokens)),
        **{
            k.key: _dicts(getattr(sentence, k.key), keys_of(k.type, k.fields)) for k in layers.spans
        },
        **carried_by(record, layers),
    }


def names_of(record: Tagged) -> dict[str, Any]:
    """Return the JSON keys that say which sentence this is."""
    return {"source": record.source, "doc": record.doc, "sentence": record.number}


def carried_by(record: Tagged, layers: Layers = LAYERS) -> dict[str, Any]:
    """Return the JSON keys that only some inputs give: the columns and the note."""
    noted = {n.key: v for n in layers.notes if (v := getattr(record.note, n.key)) is not None}
    return {"columns": dict(record.columns), **noted} if record.columns else noted


@cache
def keys_of(kind: type, layers: tuple[Layer, ...]) -> list[str]:
    """Return the JSON keys of a token or a span, in the order of its dataclass."""
    wanted = {"text", "start", "end", *(layer.key for layer in layers)}
    return [each.name for each in fields(kind) if each.name in wanted]


def _dicts(items: Iterable[object], keys: list[str]) -> list[dict[str, Any]]:
    return [{k: value for k in keys if (value := getattr(item, k)) is not None} for item in items]
