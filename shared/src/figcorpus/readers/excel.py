"""Excel: a document for each row of each sheet that has texts."""

from collections.abc import Iterator
from dataclasses import replace

from figcorpus.documents import InputText
from figcorpus.readers.columns import NoTextColumnError, documents_of, names_texts
from figcorpus.readers.files import InputFile
from figcorpus.readers.headers import with_header
from figcorpus.readers.workbooks import read_sheets, sheet_name
from figcorpus.tables import Table

__all__: list[str] = []


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the rows. Where several sheets have texts, the sheet's name is one more column."""
    sheets = read_sheets(file)
    tables = {
        title: with_header(sheet_name(file, title, sheets), rows, file.options)
        for title, rows in sheets.items()
    }
    # Beside a sheet with a heading such as "text", one without is mostly notes or sums.
    is_choosy = not file.options.text_column and any(map(names_texts, tables.values()))
    found, errors = {}, []
    for title, table in tables.items():
        try:
            if is_choosy and not names_texts(table):
                raise NoTextColumnError(f'{table.source} has no heading such as "text".')
            found[title] = list(documents_of(table, file))
        except NoTextColumnError as error:
            errors.append(error)
    if not sheets:
        yield from documents_of(Table(file.name, (), ()), file)
    elif not found:
        raise errors[0]
    for left_out in errors:
        file.options.warn(f"A sheet is left out. {left_out}")
    for title, documents in found.items():
        for document in documents:
            columns = {"sheet": title, **document.columns} if len(found) > 1 else document.columns
            yield replace(document, columns=columns)
