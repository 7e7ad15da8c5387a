"""From the names on the command line to documents."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from figcorpus import InputError
from figcorpus.documents import InputText as InputText
from figcorpus.documents import SentenceNote
from figcorpus.plaintext import unreadable
from figcorpus.readers import read_file
from figcorpus.readers.files import STANDARD_INPUT as STANDARD_INPUT
from figcorpus.readers.files import InputFile, ReadingOptions, opened
from nonliteral.exports import all_words, has_labels, read_labels

__all__: list[str] = []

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


def read_source(source: str, options: ReadingOptions) -> Iterator[InputText]:
    """Yield the documents of a file, or of standard input."""
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("Standard input is closed. Name a file instead.")
        yield from _documents(InputFile(source, io.BytesIO(sys.stdin.buffer.read()), options))
    elif _SENTENCE.fullmatch(source) and not os.path.lexists(source):
        raise InputError(
            f'There is no file "{source}". To tag these words, put --text before them.'
        )
    else:
        with opened(source, options) as file:
            yield from _documents(file)


def _documents(file: InputFile) -> Iterator[InputText]:
    """An earlier export gives its own documents and words, to be labelled afresh."""
    if not has_labels(file):
        yield from read_file(file)
        return
    for document, tagged in groupby(read_labels(file), key=lambda each: each[0]):
        sentences = {number: all_words(sentence) for _, number, sentence in tagged}
        notes = {
            number: SentenceNote(times=note.times, conllu=note.conllu)
            for number, note in document.notes.items()
        }
        yield replace(document, sentences=sentences, notes=notes)
