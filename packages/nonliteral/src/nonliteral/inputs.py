"""From the names on the command line to documents."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from figcorpus import InputError, read_text
from figcorpus.documents import InputText as InputText
from figcorpus.plaintext import decode, unreadable

__all__: list[str] = []

STANDARD_INPUT = "-"
_SENTENCE = re.compile(r"(?!.*\.\w{2,5}$)[^ /\\]+(?: [^ /\\]+){2,}")
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)


def list_sources(names: Iterable[str]) -> Iterator[str | InputError]:
    """Replace each folder by its files. One that cannot be listed gives an error in its place."""
    for name in names:
        if name == STANDARD_INPUT or not os.path.isdir(name):
            yield name
        else:
            found = list(_walk(name, above=frozenset()))
            yield from found or [InputError(f"{name} holds no files to tag. Check the folder.")]


def _walk(folder: str, *, above: frozenset[str]) -> Iterator[str | InputError]:
    real = os.path.realpath(folder)
    if real in above:  # A link back up the tree.
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield unreadable(folder, error)
        return
    for name in names:
        path = os.path.join(folder, name)
        if _CLUTTER.fullmatch(name):
            continue
        if os.path.isdir(path):
            yield from _walk(path, above=above | {real})
        elif os.path.isfile(path) or not os.path.exists(path):  # Reading a pipe would hang.
            yield path


def read_source(source: str) -> list[InputText]:
    """Read a file, or standard input."""
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("Standard input is closed. Name a file instead.")
        return [InputText(source, source, decode(sys.stdin.buffer.read(), "Standard input"))]
    if _SENTENCE.fullmatch(source) and not os.path.lexists(source):
        raise InputError(
            f'There is no file "{source}". To tag these words, put --text before them.'
        )
    return [InputText(source, Path(source).name, read_text(source))]
