"""Tagged sentences to output. A writer has `write`, for each sentence in order, and `close`."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TextIO

if TYPE_CHECKING:
    from nonliteral.inputs import InputText
    from nonliteral.pipeline import Pipeline
    from nonliteral.records import Sentence

FORMATS = ("text", "jsonl", "csv", "xlsx", "conllu", "html")
_BY_SUFFIX = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".htm": "html"}
# Text under one of these names would mislead the program that opens it.
_NOT_WRITTEN = (".tsv", ".xls", ".ods", ".json", ".xml", ".doc", ".docx", ".pdf")


class Writer(Protocol):
    """One output format."""

    def write(self, document: "InputText", number: int, sentence: "Sentence") -> None:
        """Write a document's sentence. `number` counts from 0 in each document."""

    def close(self) -> None:
        """Finish the output, leaving the file open."""


def format_of(path: Path | None) -> str | None:
    """Return the format that a file's name calls for, or None if there is no writer for it."""
    suffix = path.suffix.lower() if path else ""
    return None if suffix in _NOT_WRITTEN else _BY_SUFFIX.get(suffix, "text")


def open_writer(
    name: str,
    file: TextIO,
    *,
    pipeline: "Pipeline",
    model: str,
    headings: bool = False,
    one_input: bool = False,
) -> Writer:
    """Start writing one of `FORMATS`, importing only what that one needs."""
    if name == "jsonl":
        from nonliteral.writers.jsonl import JsonLinesWriter

        return JsonLinesWriter(file)
    if name == "csv":
        from nonliteral.writers.delimited import CsvWriter

        return CsvWriter(file, one_input=one_input)
    if name == "xlsx":
        from nonliteral.writers.excel import ExcelWriter

        return ExcelWriter(file)
    if name == "conllu":
        from nonliteral.writers.conllu import ConlluWriter

        return ConlluWriter(file)
    if name == "html":
        from nonliteral.writers.html import HtmlWriter

        return HtmlWriter(file, pipeline=pipeline, model=model)
    from nonliteral.writers.terminal import TerminalWriter

    return TerminalWriter(file, headings=headings)
