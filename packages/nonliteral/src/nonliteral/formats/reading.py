"""Reading back what ``tag`` and the report wrote, with the labels as people have left them."""

import os
from collections.abc import Iterator
from dataclasses import replace

from figcorpus import InputError
from figcorpus.readers import format_of
from figcorpus.readers.files import InputFile, ReadingOptions, opened
from nonliteral.formats import FORMATS
from nonliteral.formats.values import UNNUMBERED, no_labels
from nonliteral.records.record import Tagged

_READABLE = {name: each for name, each in FORMATS.items() if each.is_readable}


def is_export(path: str, options: ReadingOptions | None = None) -> bool:
    """Tell whether a file holds labels. One that cannot be read, or read twice, does not."""
    if not os.path.isfile(path):
        return False
    try:
        with opened(path, options) as file:
            return has_labels(file)
    except InputError:
        return False


def read_export(path: str, options: ReadingOptions | None = None) -> Iterator[Tagged]:
    """Yield a labelled file's records."""
    with opened(path, options) as file:
        yield from read_labels(file)


def has_labels(file: InputFile) -> bool:
    """Tell whether an open file holds labels."""
    kind = _READABLE.get(kind_of(file))
    return kind is not None and bool(kind.load().is_labelled(file))


def read_labels(file: InputFile) -> Iterator[Tagged]:
    """Yield an open file's records, or say what is wrong with it."""
    if (kind := _READABLE.get(kind_of(file))) is None:
        raise no_labels(file.name)
    previous = None
    for record in kind.load().read(file):
        if record.number == UNNUMBERED:
            following = replace(record, number=previous.number + 1 if previous else 0)
            record = following if following.continues(previous) else replace(record, number=0)
        yield (previous := record)


def kind_of(file: InputFile) -> str:
    """Name a file's format, which may be one of figcorpus's that holds no labels."""
    if file.options.input_format:
        return file.options.input_format
    for name, each in _READABLE.items():
        if not each.holds_texts and f".{file.suffix}" in each.suffixes:
            return name
    if (kind := format_of(file)) != "text":
        return kind
    top = file.head()[:100].lstrip()
    return next((n for n, f in _READABLE.items() if f.opening and top.startswith(f.opening)), kind)
