"""Lists of idioms: the project's own, and users'."""

import csv
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from figcorpus import InputError, read_text
from idiom_fusion.spotting.patterns import KINDS, has_keyword

_LONGEST = 200
_HEADINGS = (
    {"idiom", "idioms", "expression", "phrase"},
    {"gloss", "meaning", "definition"},
    {"kind"},
    {"variants"},
)
_LAST_HEADER_LINE = 6


@dataclass(frozen=True, slots=True)
class Idiom:
    """An idiom in dictionary form.

    Attributes:
        name: Such as "pull someone's leg". The slots are someone, something, someone's, one's and
            oneself.
        gloss: What it means.
        kind: How it varies: "verb", "noun", "clause", "fixed" or "final" (see ``docs/idioms.md``).
            If empty, every kind that fits its first word is tried.
        variants: Other wordings, reported under `name`.
    """

    name: str
    gloss: str = ""
    kind: str = ""
    variants: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.kind and self.kind not in KINDS:
            raise InputError(
                f'"{self.kind}" is not a kind of idiom. Use {", ".join(KINDS)}, or leave it out.'
            )
        for form in (self.name, *self.variants):
            if len(form) > _LONGEST:
                raise InputError(f"An idiom has at most {_LONGEST} characters. Give one a line.")
            if not has_keyword(form):
                raise InputError(
                    f'"{form}" has no word to look for. Give the idiom, then a tab and a gloss.'
                )


@cache
def builtin_idioms() -> tuple[Idiom, ...]:
    """Return the inventory that ships with the package. Its glosses are model-written."""
    text = files(__package__).joinpath("idioms.tsv").read_text(encoding="utf-8")
    return tuple(_parse((line.split("\t") for line in text.splitlines()), "idioms.tsv"))


def read_idioms(path: str | os.PathLike[str]) -> list[Idiom]:
    """Read idioms, one a line. A gloss, a kind and variants may follow, after tabs.

    In a file named ``.csv`` they follow commas or semicolons instead.

    Raises:
        InputError: The file cannot be read, or a line is not an idiom.
    """
    text, source = read_text(path), os.fspath(path)
    lines = re.split(r"\r\n|\r|\n", text)
    if not source.lower().endswith(".csv"):
        return _parse((line.split("\t") for line in lines), source)
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    cut = (line[: csv.field_size_limit()] for line in lines)
    return _parse((next(csv.reader([line], delimiter=separator)) for line in cut), source)


def _parse(rows: Iterable[Sequence[str]], source: str) -> list[Idiom]:
    idioms = []
    table = [[_cell(cell) for cell in row] for row in rows]
    header, columns = _find_header(table)
    for number, row in enumerate(table[header:], start=header + 1):
        name, gloss, kind, variants = (row[c] if 0 <= c < len(row) else "" for c in columns)
        if name.startswith("#") or not (name or gloss or kind or variants):
            continue
        others = tuple(form.strip() for form in variants.split("|") if form.strip())
        try:
            idioms.append(Idiom(name, gloss, kind, others))
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from error
    return idioms


def _find_header(table: Sequence[Sequence[str]]) -> tuple[int, Sequence[int]]:
    """Return the header's line number, or 0, and the column of each field, or -1."""
    for number, row in enumerate(table[:_LAST_HEADER_LINE], start=1):
        columns = [
            next((index for index, cell in enumerate(row) if cell.lower() in names), -1)
            for names in _HEADINGS
        ]
        if columns[0] >= 0 and columns[1] >= 0:
            return number, columns
        if columns[0] == 0 and number == 1:
            return number, range(len(_HEADINGS))
    return 0, range(len(_HEADINGS))


def _cell(text: str) -> str:
    text = " ".join(text.split())
    # Spreadsheets quote a cell that holds a comma or a quotation mark.
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"').strip()
    return text
