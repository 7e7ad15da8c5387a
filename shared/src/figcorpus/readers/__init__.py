"""Files to documents. Each format has a module, which is imported when such a file is met."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile, ReadingOptions, opened
from figcorpus.streamed import StreamedText

_MODULES = {
    "csv": "delimited",
    "xlsx": "excel",
    "jsonl": "jsonl",
    "docx": "word",
    "pdf": "pdf",
    "tei": "tei",
    "html": "webpage",
    "srt": "subtitles",
    "vtt": "subtitles",
    "conllu": "conllu",
}
_BY_SUFFIX = {name: name for name in _MODULES} | {
    "tsv": "csv",
    "tab": "csv",
    "xlsm": "xlsx",
    "ndjson": "jsonl",
    "json": "jsonl",
    "docm": "docx",
    "xml": "tei",
    "htm": "html",
    "xhtml": "html",
}
_SAVE_AS = {"doc": "docx", "rtf": "docx", "odt": "docx", "pages": "docx"}
_SAVE_AS |= {"xls": "xlsx", "xlsb": "xlsx", "ods": "xlsx", "numbers": "xlsx"}
_TOP = 5000
_ZIP = b"PK\x03\x04"
# Excel saves "Unicode text" and "tab-delimited text" as .txt.
_TABBED_HEADER = re.compile(
    r'(?im)^(?=\S.*\t)(?:[^\t\n]{1,40}\t)*"?(?:text|metaphor)"?(?:\t.*|\r)?\n.*\t'
)


def read_documents(
    path: str | os.PathLike[str],
    *,
    input_format: str | None = None,
    text_column: str | int | None = None,
    id_column: str | int | None = None,
    encoding: str | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Iterator[InputText]:
    """Yield a file's documents: one for each row of a table, and otherwise one in all.

    Args:
        path: The file, which may be packed with gzip.
        input_format: text, csv, xlsx, jsonl, docx, pdf, tei, html, srt, vtt or conllu. By default
            the one that the suffix stands for.
        text_column: A heading, or a number counting from 1. By default found, if that is clear.
        id_column: Likewise.
        encoding: Any that Python knows. By default UTF-8, UTF-16 or Windows-1252 is detected.
            Word, Excel and PDF files ignore it.
        warn: Called with a message for each guess, and for each part that is left out.

    Raises:
        InputError: The file cannot be read. The message says where, and what to do.
    """
    options = ReadingOptions(
        input_format=input_format,
        text_column=None if text_column is None else str(text_column),
        id_column=None if id_column is None else str(id_column),
        encoding=encoding,
        warn=warn,
    )
    with opened(os.fspath(path), options) as file:
        yield from (document.whole() for document in read_file(file))


def read_file(file: InputFile) -> Iterator[InputText]:
    """Yield the documents of a file that is open. Finish with each before taking the next."""
    name = format_of(file)
    if name == "text":
        yield StreamedText(file.source, Path(file.source).name, "", blocks=file.blocks())
    elif name in _MODULES:
        yield from import_module(f"{__name__}.{_MODULES[name]}").read(file)
    else:
        raise InputError(f'There is no format "{name}". Choose from text, {", ".join(_MODULES)}.')


def format_of(file: InputFile) -> str:
    """Name a file's format: the one asked for, or by its first bytes, or by its suffix."""
    if file.options.input_format:
        return file.options.input_format
    suffix, opening = file.suffix, file.opening
    if opening.startswith(b"%PDF-"):
        return "pdf"
    if opening.startswith(_ZIP):
        from figcorpus.readers.archives import office_format

        if name := office_format(file):
            return name
    if suffix in _SAVE_AS:
        raise InputError(
            f"{file.name}: .{suffix} files cannot be read. Save it as .{_SAVE_AS[suffix]}."
        )
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    column = file.options.text_column
    if column and suffix != "txt" and not os.path.isfile(file.source):  # A pipe.
        return "jsonl" if opening.lstrip().startswith(b"{") else "csv"
    head = file.head()[:_TOP]
    if "\t" in head and len(head) < _TOP:  # A pipe may have paused after a table's header.
        head = file.head(lines=2)[:_TOP]
    top = head.split("\n")[:5]
    is_tabbed = column and sum("\t" in line.strip() for line in top[:2]) == 2
    return "csv" if is_tabbed or _TABBED_HEADER.search("\n".join(top)) else "text"
