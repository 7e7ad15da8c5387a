"""A whole tagged text, as Python's users get it, and the way from records to it and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from figcorpus import InputError
from nonliteral.records.layers import IdiomUse, Sentence, Token
from nonliteral.records.notebook import as_html
from nonliteral.records.record import Provenance, Record, Tagged, as_dict

# The most spaces that are filled in to rebuild a document's text from its sentences' offsets.
_MOST_PADDING = 200_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A tagged text. One without words has a single sentence without tokens.

    Attributes:
        source: The path of its file. Empty if it was given as a string, and so is `doc`.
        doc: The file's name, or the row's id or number.
        columns: The row's other cells, by heading.
    """

    text: str
    sentences: tuple[Sentence, ...] = field(repr=False)
    source: str = field(default="", repr=False)
    doc: str = field(default="", repr=False)
    columns: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    _provenance: Provenance | None = field(default=None, repr=False, compare=False)
    _export: str = field(default="", repr=False, compare=False)

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Every word and mark."""
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @property
    def metaphors(self) -> tuple[Token, ...]:
        """The words that are used metaphorically."""
        return tuple(token for token in self.tokens if token.metaphor)

    @property
    def idioms(self) -> tuple[IdiomUse, ...]:
        """Every idiom, whether figurative or literal."""
        return tuple(use for sentence in self.sentences for use in sentence.idioms)

    def to_dict(self) -> dict[str, Any]:
        """Return the document in plain JSON types. Its sentences have the keys of JSON Lines."""
        shared = {"source": self.source, "doc": self.doc, "columns": dict(self.columns)}
        sentences = [
            {key: value for key, value in as_dict(record).items() if key not in shared}
            for record in records_of([self])
        ]
        return {**shared, "text": self.text, "sentences": sentences}

    def _repr_html_(self) -> str:
        return as_html(self.sentences)


def documents_of(records: Iterable[Tagged]) -> Iterator[Document]:
    """Group records into documents, yielding one as soon as a record has `document_text`."""
    held: list[Tagged] = []
    for record in records:
        # In a file made by hand, each sentence's offsets may count from 0.
        if held and not (
            record.continues(held[-1]) and record.sentence.start >= held[-1].sentence.end
        ):
            yield _document(held)
            held = []
        held.append(record)
        if record.document_text is not None:
            yield _document(held)
            held = []
    if held:
        yield _document(held)


def records_of(documents: Iterable[Document]) -> Iterator[Tagged]:
    """Yield each sentence's record. A document without a name is numbered from 1, like a row."""
    for position, document in enumerate(documents, start=1):
        if not isinstance(document, Document):
            raise TypeError(
                f"Expected a Document, but got {type(document).__name__}. "
                "Pass what the analyzer or nonliteral.read gives."
            )
        for index, sentence in enumerate(document.sentences):
            yield Record(
                sentence=sentence,
                source=document.source or "text",
                doc=document.doc if document.doc or document.source else str(position),
                number=index if sentence.number is None else sentence.number,
                columns=document.columns,
                note=sentence.note,
                provenance=document._provenance,
                export=document._export,
            )


def _document(records: Sequence[Tagged]) -> Document:
    last = records[-1]
    return Document(
        text=last.document_text or _rebuilt_text(records),
        sentences=tuple(replace(r.sentence, number=r.number, note=r.note) for r in records),
        source=last.source,
        doc=last.doc,
        columns=last.columns,
        _provenance=last.provenance,
        _export=last.export,
    )


def _rebuilt_text(records: Sequence[Tagged]) -> str:
    """Put each sentence at its offset. An export does not hold what lay between them."""
    parts, end, last = [], 0, records[-1]
    if last.sentence.end - sum(len(record.sentence.text) for record in records) > _MOST_PADDING:
        raise InputError(
            f"{last.source}, document {last.doc}: sentence {last.number} starts at "
            f"{last.sentence.start:,}, far beyond the rest of its text. Restore its offsets."
        )
    for record in records:
        parts += [" " * (record.sentence.start - end), record.sentence.text]
        end = record.sentence.end
    return "".join(parts)
