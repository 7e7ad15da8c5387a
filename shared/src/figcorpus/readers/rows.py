"""A table's rows as documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from figcorpus.documents import InputText
from figcorpus.readers.columns import Columns, choose_columns
from figcorpus.readers.files import InputFile
from figcorpus.tables import Row, Table

# Past this many columns, a short row is not filled out: that would take quadratic time and space.
_MOST_FILLED = 500


def documents_of(table: Table, file: InputFile, rest: Iterable[Row] = ()) -> Iterator[InputText]:
    """Choose the columns from a table's sample, and return its documents and those of `rest`.

    A table without rows is one empty document.
    """
    rest = iter(rest)
    table = replace(table, rows=table.rows or tuple(islice(rest, 1)))
    if not table.rows:
        return iter([no_rows(file, table.source)])
    columns = choose_columns(table, file.options)
    return (
        document_of(dict(enumerate(row.cells)), number, columns, file)
        for number, row in enumerate(chain(table.rows, rest), start=1)
    )


def no_rows(file: InputFile, name: str) -> InputText:
    """Warn of an empty table, and return its one document."""
    file.options.warn(f"{name} has no rows.")
    return file.document("")


def document_of(
    cells: Mapping[int, str], number: int, columns: Columns, file: InputFile
) -> InputText:
    """Make the document of a row, given its cells by column."""
    text, key, names = columns
    doc = str(number) if key is None else cells.get(key, "").strip() or f"row {number}"
    carried = dict.fromkeys(names.values(), "") if len(names) <= _MOST_FILLED else {}
    for column, cell in cells.items():
        if column in names:
            carried[names[column]] = cell.strip()
        elif column not in (text, key) and cell.strip():  # It was empty all through the sample.
            carried[f"column {column + 1}"] = cell.strip()
    return InputText(file.source, doc, cells.get(text, ""), carried)
