"""From a command's inputs to tagged sentences, with progress, going on past inputs that fail."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from figcorpus import InputError
from figcorpus.readers.files import ReadingOptions
from nonliteral.chunks import weight
from nonliteral.cli.bursts import in_bursts
from nonliteral.cli.destination import checked_output
from nonliteral.cli.messages import say
from nonliteral.cli.reading import (
    PartlyReadError,
    Place,
    Placed,
    is_pipe,
    sentences_in,
    sentences_of,
    size_of,
)
from nonliteral.exports import is_export, read_export
from nonliteral.exports.entries import Tagged
from nonliteral.inputs import InputText, list_sources

if TYPE_CHECKING:
    from nonliteral.pipeline import Pipeline

_BAR = "Tagging {percentage:3.0f}% {bar} {remaining} left"
_COUNT = "Tagged {n:,} sentences in {elapsed}"

Source = str | InputError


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
        self._names = names
        self._text = text
        self._options = ReadingOptions(
            input_format=input_format,
            text_column=text_column,
            id_column=id_column,
            pretokenized=pretokenized,
            warn=lambda message: say(f"Warning: {message}"),
        )
        self._keep_labels = keep_labels
        self._output: Path | None = None
        self._begun: Iterator[Placed] | None = None

    @property
    def sources(self) -> Iterator[Source]:
        """The files, listed afresh: there may be too many to hold."""
        return list_sources(self._names)

    def checked_output(self, output: Path | None, others: Sequence[Path] = ()) -> Path | None:
        """Return the file to write, or None for standard output. Refuse to destroy an input.

        A file gets each input whole or not at all.
        """
        self._output = checked_output(output, chain(self._files(), others))
        return self._output

    def begin(self) -> bool:
        """Read as far as the first sentence, and return False if every input failed before it.

        A refusal then need not wait for a model to load. A pipe is left alone, since the model
        can load while it is awaited.
        """
        if self._text is not None or self._keep_labels or self._has_pipe():
            return True
        sentences = self._unlabelled(self.sources)
        first = list(islice(sentences, 1))
        self._begun = chain(first, sentences)
        return bool(first) or not self.failed

    def tagged(self, pipeline: "Pipeline") -> Iterator[Tagged]:
        """Yield every sentence that can be read, in order."""
        for chunk in self.tagged_chunks(pipeline):
            yield from chunk

    def tagged_chunks(self, pipeline: "Pipeline") -> Iterator[list[Tagged]]:
        """Like `tagged`, with the sentences that are ready together in a list."""
        is_shown = sys.stderr is not None and sys.stderr.isatty()
        # A pipe's size is not known.
        total = sum(map(size_of, self._files())) if is_shown and not self._has_pipe() else 0
        look = _BAR if total else _COUNT
        with tqdm(total=total, bar_format=look, delay=1, leave=False, disable=not is_shown) as bar:
            for chunk, size in self._chunks(pipeline):
                bar.clear()  # The chunk may be printed on the same terminal.
                yield chunk
                bar.update(min(int(size), total - bar.n) if total else len(chunk))

    def _files(self) -> Iterator[str]:
        return (source for source in self.sources if isinstance(source, str))

    def _has_pipe(self) -> bool:
        return any(map(is_pipe, self._names))

    def _chunks(self, pipeline: "Pipeline") -> Iterator[tuple[list[Tagged], float]]:
        if self._begun is not None:
            yield from _tag(pipeline, self._begun)
            return
        if self._text is not None:
            document = InputText("text", "text", self._text.removeprefix("\ufeff"))
            pretokenized = self._options.pretokenized
            yield from _tag(pipeline, sentences_of([document], 0, pretokenized=pretokenized))
        has_pipe = self._has_pipe()
        for is_kept, sources in groupby(self.sources, key=self._is_kept):
            if is_kept:
                yield from self._labelled(map(str, sources))
            elif has_pipe:
                for burst in in_bursts(self._unlabelled(sources), _weight):
                    yield from _tag(pipeline, burst)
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
                yield sentences, size_of(source)

    def _unlabelled(self, sources: Iterable[Source]) -> Iterator[Placed]:
        for source in sources:
            try:
                if isinstance(source, InputError):
                    raise source
                yield from sentences_in(source, self._options, whole=self._output is not None)
            except PartlyReadError as error:
                if self._output:
                    raise InputError(f"{error} {self._output} was not written.") from error
                self._fail(f"{error} Only the sentences before this were tagged.")
            except InputError as error:
                self._fail(error)

    def _fail(self, error: InputError | str) -> None:
        say(f"Error: {error}")
        self.failed = True


def _tag(pipeline: "Pipeline", sentences: Iterable[Placed]) -> Iterator[tuple[list[Tagged], float]]:
    for chunk in pipeline.tag_chunks(sentences, weigh=Place.weight):
        if chunk:
            tagged = [(place.document, place.number, sentence) for place, sentence in chunk]
            yield tagged, sum(place.size for place, _ in chunk)


def _weight(placed: Placed) -> int:
    return placed[0].weight() + weight(placed[1])
