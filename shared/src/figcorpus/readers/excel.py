"""Excel: a document for each row of each sheet that has texts."""

from collections.abc import Iterator
from dataclasses import replace

from figcorpus.documents import InputText
from figcorpus.readers.columns import NoTextColumnError, names_texts
from figcorpus.readers.files import InputFile
from figcorpus.readers.headers import with_header, without_headers
from figcorpus.readers.rows import documents_of, no_rows
from figcorpus.readers.samples import take_sample, trimmed
from figcorpus.readers.workbooks import open_sheets, sheet_name
from figcorpus.tables import Row


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the rows. Where several sheets have texts, the sheet's name is one more column."""
    with open_sheets(file) as sheets:
        if not sheets:
            yield no_rows(file, file.name)
            return
        found = _with_texts({title: trimmed(rows) for title, rows in sheets.items()}, file)
        for title, documents in found.items():
            for each in documents:
                columns = {"sheet": title, **each.columns} if len(found) > 1 else each.columns
                yield replace(each, columns=columns)


def _with_texts(
    sheets: dict[str, Iterator[Row]], file: InputFile
) -> dict[str, Iterator[InputText]]:
    tables = {
        title: with_header(sheet_name(file, title, sheets), take_sample(rows), file.options)
        for title, rows in sheets.items()
    }
    # Beside a sheet with a heading such as "text", one without is mostly notes or sums.
    is_choosy = not file.options.text_column and any(map(names_texts, tables.values()))
    found, errors = {}, []
    for title, table in tables.items():
        try:
            if is_choosy and not names_texts(table):
                raise NoTextColumnError(f'{table.source} has no heading such as "text".')
            found[title] = documents_of(table, file, without_headers(sheets[title], table))
        except NoTextColumnError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    for left_out in errors:
        file.options.warn(f"A sheet is left out. {left_out}")
    return found
