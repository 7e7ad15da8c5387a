"""Many inputs as one stream of tagged records, which can go on past inputs that fail."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING

from figcorpus import InputError, InputText
from figcorpus.readers.files import ReadingOptions
from nonliteral.formats.reading import is_export, read_export
from nonliteral.records.record import Tagged, Untagged, weight
from nonliteral.sources.bursts import in_bursts
from nonliteral.sources.files import is_pipe, list_files, list_sources, size_of
from nonliteral.sources.reading import PartlyReadError, Source, records_in

if TYPE_CHECKING:  # A file can be refused before the model's libraries are imported.
    from nonliteral.pipeline import Pipeline


class Inputs:
    """Files, folders and pipes.

    Args:
        on_error: Is told of each input that cannot be read. Without it, the error is raised.
        text: A string to tag before any files.
        output: The output file. With one, long inputs are checked first, and late errors raised.
        keep_labels: Pass on a file that already has labels as it is.
        keep_text: Give each document's last record the document's whole text.

    Attributes:
        failed: Whether any input could not be read.
        kept: The files whose labels were kept.
        done: About how many of the files' bytes have been tagged.
    """

    def __init__(
        self,
        names: Sequence[str],
        options: ReadingOptions,
        *,
        on_error: Callable[[InputError], None] | None = None,
        text: str | None = None,
        output: Path | None = None,
        keep_labels: bool = False,
        keep_text: bool = False,
    ) -> None:
        self.failed, self.done = False, 0.0
        self.kept: list[str] = []
        self.has_pipe = any(map(is_pipe, names))
        self._names, self._options, self._on_error, self._text = names, options, on_error, text
        self.output, self._keep_labels, self._keep_text = output, keep_labels, keep_text
        self._source: Source | None = None
        self._sizes: deque[float] = deque()  # In bytes, for each record that is being tagged.
        self._begun: Iterator[Untagged] | None = None

    @property
    def is_running_text(self) -> bool:
        """Whether the input that is being read is plain text that is streamed."""
        return self._source is not None and self._source.is_running_text

    def size(self) -> int:
        """Return the size of all the files, in bytes."""
        return sum(map(size_of, list_files(self._names)))

    def begin(self) -> bool:
        """Read as far as the first sentence, and return False if every input failed before it.

        A refusal then need not wait for a model to load. A pipe is left alone, since the model
        can load while it is awaited.
        """
        if self._text is not None or self._keep_labels or self.has_pipe:
            return True
        records = self._untagged(list_sources(self._names))
        first = list(islice(records, 1))
        self._begun = chain(first, records)
        return bool(first) or not self.failed

    def tagged_chunks(self, pipeline: "Pipeline") -> Iterator[list[Tagged]]:
        """Yield the tagged records in order, a list for each chunk."""
        if self._begun is not None:
            yield from self._tagged(pipeline, self._begun)
            return
        if self._text is not None:
            document = InputText("text", "text", self._text.removeprefix("\ufeff"))
            yield from pipeline.tag_chunks(records_in(document, self._options.pretokenized))
        for is_kept, sources in groupby(list_sources(self._names), key=self._is_kept):
            if is_kept:
                yield from self._labelled(map(str, sources))
                continue
            records = self._untagged(sources)
            for burst in in_bursts(records, weight) if self.has_pipe else [records]:
                yield from self._tagged(pipeline, burst)

    def _is_kept(self, source: str | InputError) -> bool:
        return self._keep_labels and isinstance(source, str) and is_export(source, self._options)

    def _labelled(self, sources: Iterable[str]) -> Iterator[list[Tagged]]:
        for source in sources:
            try:
                records = list(read_export(source, self._options))
            except InputError as error:
                self._fail(error)
            else:
                self.kept.append(source)
                self.done += size_of(source)
                yield from filter(None, [records])

    def _tagged(self, pipeline: "Pipeline", records: Iterable[Untagged]) -> Iterator[list[Tagged]]:
        for chunk in pipeline.tag_chunks(records):
            self.done += sum(self._sizes.popleft() for _ in chunk)
            yield chunk

    def _untagged(self, names: Iterable[str | InputError]) -> Iterator[Untagged]:
        for name in names:
            try:
                if isinstance(name, InputError):
                    raise name
                self._source, position = Source(name, self._options), 0.0
                for record in self._source.records(
                    check_first=self.output is not None, keep_text=self._keep_text
                ):
                    self._sizes.append(self._source.position - position)
                    position = self._source.position
                    yield record
            except PartlyReadError as error:
                if self.output:
                    raise InputError(f"{error} {self.output} was not written.") from error
                self._fail(InputError(f"{error} Only the sentences before this were tagged."))
            except InputError as error:
                self._fail(error)

    def _fail(self, error: InputError) -> None:
        if self._on_error is None:
            raise error
        self._on_error(error)
        self.failed = True
