"""One input's sentences, with how far each is into it, and what to do if it fails part-way."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from figcorpus import InputError, Sentence
from figcorpus.readers.files import ReadingOptions
from nonliteral.chunks import CHARACTERS_A_WORD
from nonliteral.inputs import STANDARD_INPUT, InputText, documents_in, open_source, read_source


class Place(NamedTuple):
    """A sentence's document and number, and the bytes of input that it stands for."""

    document: InputText
    number: int
    size: float

    def weight(self) -> int:
        """Return the memory that a row's other cells hold, in words."""
        if self.number or not (columns := self.document.columns):
            return 0
        return len(columns) // 2 + sum(map(len, columns.values())) // CHARACTERS_A_WORD


Placed = tuple[Place, Sentence]


class PartlyReadError(InputError):
    """An input turned out bad after some of its sentences had been passed on."""


def sentences_in(source: str, options: ReadingOptions, *, whole: bool) -> Iterator[Placed]:
    """Yield an input's sentences. With `whole`, a long file is first read through to check it."""
    with open_source(source, options) as file:
        documents = documents_in(file)
        if isinstance(documents, list):
            yield from sentences_of(documents, size_of(source), pretokenized=options.pretokenized)
            return
        if whole and not is_pipe(source):
            for document in read_source(source, replace(options, warn=lambda _: None)):
                document.skim()
        count = done = 0
        try:
            for document in documents:
                for number, sentence in document.split(pretokenized=options.pretokenized):
                    size = max(0, file.position() - done)
                    count, done = count + 1, done + size
                    yield Place(document, number, size), sentence
        except InputError as error:
            if count:
                raise PartlyReadError(str(error)) from error
            raise


def sentences_of(
    documents: Sequence[InputText], size: int, *, pretokenized: bool
) -> Iterator[Placed]:
    """Yield the sentences of documents that are in memory, and that took `size` bytes."""
    per_character = size / max(1, sum(map(_length, documents)))
    for document in documents:
        done = 0
        for number, sentence in document.split(pretokenized=pretokenized):
            yield Place(document, number, per_character * (sentence.end - done)), sentence
            done = sentence.end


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


def _length(document: InputText) -> int:
    return len(document.text) or max((s.end for s in document.sentences.values()), default=0)
