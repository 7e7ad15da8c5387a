"""One input's sentences, as records that are ready to tag."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from figcorpus import InputError, InputText
from figcorpus.readers import read_file
from figcorpus.readers.files import InputFile, ReadingOptions
from figcorpus.streamed import StreamedText
from nonliteral.formats.reading import has_labels, kind_of, read_labels
from nonliteral.records.record import Record, Untagged, untagged
from nonliteral.sources.files import is_pipe, open_source, size_of

_STREAMED = ("text", "csv", "jsonl", "conllu", "xlsx")


class PartlyReadError(InputError):
    """An input turned out bad after some of its records had been passed on."""


class Source:
    """A file or standard input, to be read once. An export gives its words, without their labels.

    A small file is read to its end before its first record is yielded, and a long one is streamed.

    Attributes:
        position: About how many of its bytes the records so far stand for.
        is_running_text: Whether it is plain text that is being streamed.
    """

    def __init__(self, name: str, options: ReadingOptions) -> None:
        self.name, self._options = name, options
        self.position = 0.0
        self.is_running_text = False

    def records(self, *, check_first: bool = False, keep_text: bool = False) -> Iterator[Untagged]:
        """Yield the records.

        Args:
            check_first: Read a long file through beforehand, so that it cannot fail half-way.
            keep_text: Give each document's last record the document's whole text.
        """
        has_yielded = False
        with open_source(self.name, self._options) as file:
            is_export = has_labels(file)
            is_streamed = kind_of(file) in _STREAMED and not file.is_small
            if is_streamed and check_first and not is_pipe(self.name):
                self._check(is_export=is_export)
            read = self._exported if is_export else self._documents
            try:
                for record in read(file, is_streamed, keep_text):
                    has_yielded = True
                    yield record
            except InputError as error:
                if has_yielded:
                    raise PartlyReadError(str(error)) from error
                raise

    def _documents(self, file: InputFile, is_streamed: bool, keep_text: bool) -> Iterator[Untagged]:
        documents: Iterable[InputText] = read_file(file)
        done, ratio = 0, 0.0  # Characters so far, and bytes for each character.
        if not is_streamed:
            documents = [document.whole() for document in documents]
            ratio = size_of(self.name) / max(1, sum(len(d.text) for d in documents))
        for document in documents:
            self.is_running_text = isinstance(document, StreamedText)
            for record in records_in(document, self._options.pretokenized, keep_text=keep_text):
                self.position = (
                    file.position() if is_streamed else (done + record.sentence.end) * ratio
                )
                yield record
            done += len(document.text)

    def _exported(self, file: InputFile, is_streamed: bool, _: bool) -> Iterator[Untagged]:
        for record in read_labels(file) if is_streamed else list(read_labels(file)):
            self.position = file.position()
            yield replace(untagged(record), export=self.name)

    def _check(self, *, is_export: bool) -> None:
        with open_source(self.name, replace(self._options, warn=lambda _: None)) as file:
            if is_export:
                deque(read_labels(file), maxlen=0)
                return
            for document in read_file(file):
                document.skim()


def records_in(
    document: InputText, pretokenized: bool = False, *, keep_text: bool = False
) -> Iterator[Untagged]:
    """Split a document into records. `Source.records` describes `keep_text`."""
    document = document.whole() if keep_text else document
    source, doc, columns = document.source, document.doc, document.columns
    records: Iterator[Untagged] = (
        Record(sentence=sentence, source=source, doc=doc, number=number, columns=columns, note=note)
        for number, sentence, note in document.entries(pretokenized=pretokenized)
    )
    if not keep_text:
        yield from records
        return
    last = next(records)
    for following in records:
        yield last
        last = following
    yield replace(last, document_text=document.text)
