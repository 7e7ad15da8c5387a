"""From the names on the command line to documents."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from figcorpus import InputError
from figcorpus.documents import InputText as InputText
from figcorpus.documents import SentenceNote
from figcorpus.plaintext import unreadable
from figcorpus.readers import read_file
from figcorpus.readers.files import STANDARD_INPUT as STANDARD_INPUT
from figcorpus.readers.files import InputFile, ReadingOptions, opened
from figcorpus.streamed import StreamedSentences
from nonliteral.exports import all_words, has_labels, kind_of, read_entries
from nonliteral.exports.entries import by_document

_STREAMED = ("text", "csv", "jsonl", "conllu", "xlsx")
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
    """Yield the documents of a file, or of standard input.

    Finish with each before taking the next: a long one is read as it is split, and has no `text`.
    So an `InputError` may come from here or from `split`, after part of a long file.
    """
    with open_source(source, options) as file:
        yield from documents_in(file)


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


def documents_in(file: InputFile) -> list[InputText] | Iterator[InputText]:
    """Return a list if the file is small or its format is held whole. Then it cannot fail later."""
    documents = _relabelled(file) if has_labels(file) else read_file(file)
    if kind_of(file) not in _STREAMED or file.is_small:
        return [document.whole() for document in documents]
    return documents


def _relabelled(file: InputFile) -> Iterator[InputText]:
    """An earlier export gives its own documents and words, to be labelled afresh."""
    for first, numbered in by_document(read_entries(file)):
        entries = (
            (number, all_words(e.sentence), SentenceNote(times=e.note.times, conllu=e.note.conllu))
            for number, e in numbered
        )
        yield StreamedSentences(first.source, first.doc, "", first.columns, entries=entries)
