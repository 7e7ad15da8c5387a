"""CSV and TSV: a document a row."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.limits import HEAD
from figcorpus.plaintext import whole_lines
from figcorpus.quoting import split_cells
from figcorpus.readers.columns import HEADINGS
from figcorpus.readers.files import InputFile
from figcorpus.readers.headers import with_header, without_headers
from figcorpus.readers.rows import documents_of
from figcorpus.readers.samples import take_sample, trimmed
from figcorpus.tables import Row, Table, dialect_of, without_hint


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the rows."""
    headings = [*HEADINGS, *filter(None, [file.options.text_column, file.options.id_column])]
    sent, lines_read = file.lines_sent(at_least=2), 0
    top = file.head() if file.is_small else whole_lines(file.head()[:HEAD])
    dialect = dialect_of(
        top, headings=headings, is_data=_has_prose, one_column=True, is_whole=file.is_small
    )

    def all_rows() -> Iterator[Row]:
        nonlocal lines_read
        for first, last, cells in split_cells(without_hint(file.lines()), dialect, file.name):
            lines_read = last
            yield Row(first, cells)

    rows = trimmed(all_rows())
    sample = take_sample(rows, must_wait=lambda _: lines_read >= sent)
    table = with_header(file.name, sample, file.options)
    is_split = any(len(row.cells) > 1 for row in sample)
    table = replace(table, rows=tuple(_checked(table.rows, table, is_split=is_split)))
    rest = _checked(without_headers(rows, table), table, is_split=is_split)
    yield from documents_of(table, file, rest)


def _checked(rows: Iterable[Row], table: Table, *, is_split: bool) -> Iterator[Row]:
    for row in rows:
        if table.header and len(row.cells) > len(table.header) < row.width:
            raise InputError(
                f"{table.source}, line {row.line}: this row has {row.width} cells, and the header "
                f"{len(table.header)}. Put any text that holds the separator in quotation marks."
            )
        # Where there are several columns, a blank line is not a row of empty cells.
        if not is_split or len(row.cells) > 1 or row.width:
            yield row


def _has_prose(row: Row) -> bool:
    return any(len(cell.split()) > 3 for cell in row.cells)
