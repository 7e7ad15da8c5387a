"""From the names that a user gives to open files."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from figcorpus.readers.files import STANDARD_INPUT, InputFile, ReadingOptions, opened

_SENTENCE = re.compile(r"(?!.*\.\w{2,5}$)[^ /\\]+(?: [^ /\\]+){2,}")
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|#.*#|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)


def list_sources(names: Iterable[str]) -> Iterator[str | InputError]:
    """Replace each folder by its files. One that cannot be listed gives an error in its place."""
    for name in names:
        if name == STANDARD_INPUT or not os.path.isdir(name):
            yield name
        else:
            found = _walk(name, above=frozenset())
            yield next(found, InputError(f"{name} holds no files to tag. Check the folder."))
            yield from found


def list_files(names: Iterable[str]) -> Iterator[str]:
    """Like `list_sources`, without the errors."""
    return (source for source in list_sources(names) if isinstance(source, str))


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


@contextmanager
def open_source(source: str, options: ReadingOptions) -> Iterator[InputFile]:
    """Open a file, or standard input."""
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("Standard input is closed. Name a file instead.")
        with closing(InputFile(source, sys.stdin.buffer, options)) as file:
            yield file
    elif _SENTENCE.fullmatch(source) and not os.path.lexists(source):
        raise InputError(
            f'There is no file "{source}". To tag these words, put --text before them.'
        )
    else:
        with opened(source, options) as file:
            yield file


def is_pipe(source: str) -> bool:
    """Tell whether an input can be read only once, and may keep its reader waiting."""
    is_stored = os.path.isfile(source) or os.path.isdir(source)
    return source == STANDARD_INPUT or (not is_stored and os.path.exists(source))


def size_of(source: str) -> int:
    """Return a file's size in bytes, or 0 for anything else."""
    try:
        return 0 if source == STANDARD_INPUT else os.path.getsize(source)
    except (OSError, ValueError):
        return 0
