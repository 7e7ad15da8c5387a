"""Documents into files and tables, and back from files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from figcorpus import InputError
from figcorpus.readers.files import ReadingOptions
from nonliteral.api import FORMATS, refusal
from nonliteral.formats import format_for
from nonliteral.formats.reading import read_export
from nonliteral.formats.tables.columns import Cell, TableBuilder, rows_of
from nonliteral.formats.writing import WritingOptions, write_chunks
from nonliteral.records.document import Document, documents_of, records_of
from nonliteral.records.record import Tagged


def read(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[Document]:
    """Read an export or a report's corrections, with the labels as people have left them.

    An export does not hold what lay between the sentences, so each `text` has spaces there.

    Raises:
        InputError: The file holds no labels, or is spoilt. The message says where.
    """
    return list(documents_of(read_export(os.fspath(path), ReadingOptions(encoding=encoding))))


def write(
    documents: Document | Iterable[Document],
    path: str | os.PathLike[str],
    *,
    output_format: str | None = None,
) -> None:
    """Write what ``nonliteral tag`` would. The file is replaced only once all is written.

    Args:
        documents: Any number, or just one.
        path: Its suffix chooses the format. It may not be the source of one of the documents.
        output_format: text, jsonl, csv, xlsx, conllu, parquet or html, whatever the suffix.

    Raises:
        InputError: There is no such format, or the file cannot be written.
    """
    target = Path(path)
    name = output_format or format_for(target, FORMATS)
    if name is None:
        raise InputError(f"{refusal(target)}, or pass output_format.")
    if name not in FORMATS:
        raise InputError(f'There is no format "{name}". Choose from {", ".join(FORMATS)}.')
    records = _not_from(target, _records(documents))
    write_chunks([records], target, FORMATS[name], WritingOptions(headings=True))


def to_rows(documents: Document | Iterable[Document]) -> list[dict[str, Cell]]:
    """Return a dict for each token, with the CSV's columns. An empty cell is None."""
    table = TableBuilder()
    every = [table.add(record) for record in _records(documents)]
    header = table.header
    return [
        dict(zip(header, row, strict=True)) for cells in every for row in rows_of(cells, header)
    ]


def _records(documents: Document | Iterable[Document]) -> Iterator[Tagged]:
    return records_of([documents] if isinstance(documents, Document) else documents)


def _not_from(target: Path, records: Iterable[Tagged]) -> Iterator[Tagged]:
    """Pass the records on, and refuse to replace the file that any of them was tagged from."""
    checked: set[str] = set()
    for record in records:
        names = {record.source, record.export}
        if any(
            os.path.exists(n) and target.exists() and target.samefile(n) for n in names - checked
        ):
            raise InputError(f"{target} is also an input. Write to another name or folder.")
        checked = names
        yield record
