"""Excel: a document for each row of each sheet that has texts."""

from collections.abc import Iterator
from dataclasses import replace

from figcorpus.documents import InputText
from figcorpus.readers.columns import NoTextColumnError, documents_of
from figcorpus.readers.files import InputFile
from figcorpus.readers.headers import with_header
from figcorpus.readers.workbooks import read_sheets
from figcorpus.tables import Table

__all__: list[str] = []


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the rows. Where several sheets have texts, the sheet's name is one more column."""
    sheets = read_sheets(file)
    found, errors = {}, []
    for title, rows in sheets.items():
        name = f'{file.name}, sheet "{title}"' if len(sheets) > 1 else file.name
        try:
            found[title] = list(documents_of(with_header(name, rows, file.options), file))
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
