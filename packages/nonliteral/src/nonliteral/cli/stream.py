"""From a command's inputs to tagged sentences, with progress, going on past inputs that fail."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

import figcorpus
from figcorpus import InputError
from figcorpus.readers.files import ReadingOptions
from nonliteral.cli.messages import say
from nonliteral.exports import is_export, read_export
from nonliteral.exports.entries import Tagged
from nonliteral.inputs import STANDARD_INPUT, InputText, list_sources, read_source
from nonliteral.pipeline import Pipeline

__all__: list[str] = []

_STANDARD_OUTPUT = ("-", "/dev/stdout")
_BAR = "Tagging {percentage:3.0f}% {bar} {remaining} left"

Source = str | InputError
# A sentence's document, its number, and the bytes of input that it stands for.
_Key = tuple[InputText, int, float]


class InputStream:
    """The inputs of one command.

    With `keep_labels`, a file that already has labels is passed on as it is. Afterwards `kept`
    lists those files, and `failed` tells whether any input could not be read.
    """

    def __init__(
        self,
        names: Sequence[str],
        *,
        text: str | None = None,
        pretokenized: bool = False,
        text_column: str | None = None,
        id_column: str | None = None,
        input_format: str | None = None,
        keep_labels: bool = False,
    ) -> None:
        self.failed = False
        self.kept: list[str] = []
        self.sources = list(list_sources(names))
        self._text = text
        self._options = ReadingOptions(
            input_format=input_format,
            text_column=text_column,
            id_column=id_column,
            pretokenized=pretokenized,
            warn=lambda message: say(f"Warning: {message}"),
        )
        self._keep_labels = keep_labels
        self._bytes = sum(map(_size, self.sources))

    def checked_output(self, output: Path | None, others: Sequence[Path] = ()) -> Path | None:
        """Return the file to write, or None for standard output. Refuse to destroy an input."""
        if output is None or output.as_posix() in _STANDARD_OUTPUT:
            if sys.stdout is None:
                raise InputError("Standard output is closed. Give -o the name of a file.")
            return None
        if os.path.isdir(output):
            raise InputError(f"{output} is a folder. Give -o the name of a file.")
        if not os.path.isdir(output.parent):
            raise InputError(f"The folder of {output} does not exist. Make it first.")
        if os.path.isfile(output):
            for source in [*self.sources, *others]:
                if isinstance(source, str | Path) and _is_same_file(source, output):
                    raise InputError(f"{output} is also an input. Give -o another name or folder.")
        return output

    def tagged(self, pipeline: Pipeline) -> Iterator[Tagged]:
        """Yield every sentence that can be read, in order."""
        for chunk in self.tagged_chunks(pipeline):
            yield from chunk

    def tagged_chunks(self, pipeline: Pipeline) -> Iterator[list[Tagged]]:
        """Like `tagged`, with the sentences that are ready together in a list."""
        with tqdm(total=self._bytes, bar_format=_BAR, delay=1, leave=False, disable=None) as bar:
            for chunk, size in self._chunks(pipeline):
                bar.clear()  # The chunk may be printed on the same terminal.
                yield chunk
                bar.total = self._bytes
                bar.update(int(size))

    def _chunks(self, pipeline: Pipeline) -> Iterator[tuple[list[Tagged], float]]:
        if self._text is not None:
            self._bytes += len(self._text)
            document = InputText("text", "text", self._text.removeprefix("\ufeff"))
            yield from _tag(pipeline, self._sentences([document], len(self._text)))
        for is_kept, sources in groupby(self.sources, key=self._is_kept):
            if is_kept:
                yield from self._labelled(map(str, sources))
            else:
                yield from _tag(pipeline, self._unlabelled(sources))

    def _is_kept(self, source: Source) -> bool:
        return self._keep_labels and isinstance(source, str) and is_export(source)

    def _labelled(self, sources: Iterable[str]) -> Iterator[tuple[list[Tagged], float]]:
        for source in sources:
            try:
                sentences = list(read_export(source))
            except InputError as error:
                self._fail(error)
            else:
                self.kept.append(source)
                yield sentences, _size(source)

    def _unlabelled(self, sources: Iterable[Source]) -> Iterator[tuple[_Key, figcorpus.Sentence]]:
        for source in sources:
            try:
                if isinstance(source, InputError):
                    raise source
                # A file is tagged whole or not at all.
                documents = list(read_source(source, self._options))
            except InputError as error:
                self._fail(error)
                continue
            if not (size := _size(source)):  # A pipe's size is known only now.
                size = sum(map(_length, documents))
                self._bytes += size
            yield from self._sentences(documents, size)

    def _sentences(
        self, documents: Sequence[InputText], size: int
    ) -> Iterator[tuple[_Key, figcorpus.Sentence]]:
        per_character = size / max(1, sum(map(_length, documents)))
        for document in documents:
            done = 0
            for number, sentence in document.split(pretokenized=self._options.pretokenized):
                yield (document, number, per_character * (sentence.end - done)), sentence
                done = sentence.end

    def _fail(self, error: InputError) -> None:
        say(f"Error: {error}")
        self.failed = True


def _tag(
    pipeline: Pipeline, sentences: Iterable[tuple[_Key, figcorpus.Sentence]]
) -> Iterator[tuple[list[Tagged], float]]:
    for chunk in pipeline.tag_chunks(sentences):
        tagged = [(document, number, sentence) for (document, number, _), sentence in chunk]
        yield tagged, sum(size for (_, _, size), _ in chunk)


def _length(document: InputText) -> int:
    return len(document.text) or max((s.end for s in document.sentences.values()), default=0)


def _size(source: Source) -> int:
    if isinstance(source, InputError) or source == STANDARD_INPUT or not os.path.isfile(source):
        return 0
    return os.path.getsize(source)


def _is_same_file(source: str | Path, output: Path) -> bool:
    try:
        status = os.fstat(0) if source == STANDARD_INPUT else os.stat(source)
    except OSError:
        return False
    return os.path.samestat(status, output.stat())
