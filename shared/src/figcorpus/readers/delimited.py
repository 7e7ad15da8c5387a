"""CSV and TSV: a document a row."""

from collections.abc import Iterator
from dataclasses import replace

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.columns import HEADINGS, documents_of
from figcorpus.readers.files import InputFile
from figcorpus.readers.headers import with_header
from figcorpus.tables import Row, split_rows

__all__: list[str] = []


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the rows."""
    headings = [*HEADINGS, *filter(None, [file.options.text_column, file.options.id_column])]
    rows = split_rows(file.text, file.name, headings=headings, is_data=_has_prose, one_column=True)
    table = with_header(file.name, rows, file.options)
    if any(len(row.cells) > 1 for row in rows):  # Then a blank line is not a row of empty cells.
        table = replace(table, rows=tuple(r for r in table.rows if len(r.cells) > 1 or r.width))
    for row in table.rows if table.header else ():
        if len(row.cells) > len(table.header) < row.width:
            raise InputError(
                f"{file.name}, line {row.line}: this row has {row.width} cells, and the header "
                f"{len(table.header)}. Put any text that holds the separator in quotation marks."
            )
    yield from documents_of(table, file)


def _has_prose(row: Row) -> bool:
    return any(len(cell.split()) > 3 for cell in row.cells)
