"""What every labelled format gives for a sentence, and how those become documents."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from figcorpus import InputError
from figcorpus.documents import NO_NOTE, InputText, SentenceNote
from nonliteral.records import Sentence

# The most characters between a sentence's words that are ever filled in from offsets alone.
WIDEST_GAP = 1_000_000

Tagged = tuple[InputText, int, Sentence]


@dataclass(frozen=True, slots=True)
class Entry:
    """A labelled sentence. With no `number`, it follows the one before."""

    source: str
    doc: str
    number: int | None
    sentence: Sentence
    columns: Mapping[str, str]
    note: SentenceNote

    @classmethod
    def of(
        cls,
        record: Mapping[str, object],
        sentence: Sentence,
        note: SentenceNote,
        *,
        source: str,
        doc: str,
    ) -> "Entry":
        """Take the names and columns from a JSON record, where it has them."""
        number, columns = record.get("sentence"), record.get("columns")
        return cls(
            source=str(record.get("source", source)),
            doc=str(record.get("doc", doc)),
            number=number if isinstance(number, int) else None,
            sentence=sentence,
            columns={k: str(v) for k, v in columns.items()} if isinstance(columns, dict) else {},
            note=note,
        )


def in_documents(entries: Iterable[Entry]) -> Iterator[Tagged]:
    """Give the sentences of each document one `InputText`."""
    for first, sentences in by_document(entries):
        notes: dict[int, SentenceNote] = {}
        document = InputText(first.source, first.doc, "", first.columns, notes=notes)
        for number, entry in sentences:
            if entry.note != NO_NOTE:
                notes[number] = entry.note
            yield document, number, entry.sentence


def by_document(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Iterator[tuple[int, Entry]]]]:
    """Yield each document's first entry, and then all its entries with their numbers."""
    for (_, first), group in groupby(_numbered(entries), key=lambda each: each[0]):
        yield first, ((number, entry) for _, number, entry in group)


def _numbered(entries: Iterable[Entry]) -> Iterator[tuple[tuple[int, Entry], int, Entry]]:
    """Two documents may have one name, so each is known by its first entry and that one's place."""
    document, last = None, -1
    for index, entry in enumerate(entries):
        if (
            document is None
            or (document[1].source, document[1].doc) != (entry.source, entry.doc)
            or (entry.number is not None and entry.number <= last)
        ):
            document, last = (index, entry), -1
        last = last + 1 if entry.number is None else entry.number
        yield document, last, entry


def no_labels(name: str) -> InputError:
    """Explain that a file is not a labelled one."""
    return InputError(
        f"{name} holds no labels. Give a .csv, .xlsx, .conllu or .jsonl file that "
        "nonliteral tag wrote, or the report's corrections."
    )


def score_of(value: object, label: bool) -> float:
    """Return a score. Where it is missing or a spreadsheet has spoilt it, the label stands in."""
    score = _number(value)
    return score if score is not None and 0 <= score <= 1 else float(label)


def times_of(start: object, end: object) -> tuple[float, float] | None:
    """Return a subtitle's times, if both are there."""
    first, last = _number(start), _number(end)
    return None if first is None or last is None else (first, last)


def _number(value: object) -> float | None:
    if value is None or value == "":
        return None
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
