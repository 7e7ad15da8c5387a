"""The table of formats. Each has one module, which is imported when it is needed.

The module has a `Writer`. If its files can be read back, it also has ``is_labelled(file)``, and
``read(file)``, which yields records.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType


@dataclass(frozen=True)
class Format:
    """A format that labels are written in.

    Attributes:
        suffixes: The first is the usual one.
        opening: How its files begin, by which one is known after it was piped or renamed.
        holds_texts: Whether figcorpus also reads this format as input, and so detects it.
    """

    module_name: str
    suffixes: tuple[str, ...]
    opening: str = ""
    holds_texts: bool = False
    is_readable: bool = True
    is_binary: bool = False

    def load(self) -> ModuleType:
        """Import its module. If that needs an extra, an `InputError` says which."""
        return import_module(self.module_name, __name__)


FORMATS = {
    "text": Format(".terminal", (".txt",), is_readable=False),
    "jsonl": Format(".jsonl", (".jsonl", ".ndjson"), "{", holds_texts=True),
    "csv": Format(".tables.delimited", (".csv",), "document,sentence,", holds_texts=True),
    "xlsx": Format(".tables.excel", (".xlsx",), holds_texts=True, is_binary=True),
    "conllu": Format(".conllu", (".conllu",), "# newdoc", holds_texts=True),
    "parquet": Format(".parquet", (".parquet",), is_binary=True),
}
# Text under one of these names would mislead the program that opens it.
_NOT_WRITTEN = (".tsv", ".xls", ".ods", ".json", ".xml", ".doc", ".docx", ".pdf")


def format_for(path: Path | None, formats: Mapping[str, Format]) -> str | None:
    """Name the format that a file's suffix calls for: text by default, None if there is none."""
    suffix = path.suffix.lower() if path else ""
    named = (name for name, each in formats.items() if suffix in each.suffixes)
    return None if suffix in _NOT_WRITTEN else next(named, "text")
