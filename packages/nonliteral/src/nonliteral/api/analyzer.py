"""The analyzer, which tags strings, lists of words and files."""

import numbers
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from itertools import chain

from figcorpus import InputError, InputText
from figcorpus.joining import place_words
from figcorpus.readers.files import ReadingOptions
from nonliteral.annotators.extra_idioms import ExtraIdioms
from nonliteral.pipeline import Pipeline
from nonliteral.records.document import Document, documents_of
from nonliteral.records.record import Record
from nonliteral.sources.inputs import Inputs
from nonliteral.sources.reading import records_in
from seq_metaphor import EncoderModel


class Analyzer:
    """Marks metaphors and idioms. Make one with `load`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @property
    def encoder(self) -> EncoderModel:
        """The model's encoder, which `idiom_fusion.ContextualVoter` takes."""
        return self._pipeline.model.encoder

    def __call__(self, text: str) -> Document:
        """Tag one text."""
        [document] = self.pipe([_text(text)])
        return document

    def pipe(self, texts: Iterable[str | float | None]) -> Iterator[Document]:
        """Tag many texts, lazily and in order. For short texts this is far faster than a loop.

        A missing value, such as None or NaN, gives an empty document.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. For one, call the analyzer: analyzer(text).")
        if _is_table(texts):
            raise TypeError(
                f"pipe takes texts, but got a whole table ({type(texts).__name__}). "
                'Pass its column of texts, as in analyzer.pipe(table["text"]).'
            )
        documents = (InputText("", "", "" if _is_missing(t) else _text(t)) for t in texts)
        records = (r for document in documents for r in records_in(document, keep_text=True))
        return documents_of(self._pipeline.tag(records))

    def pipe_words(self, sentences: Iterable[Sequence[str]]) -> Iterator[Document]:
        """Tag sentences that are already split, keeping their words exactly.

        Each gives a document of one sentence, whose text is its words joined by spaces.
        """
        placed = (place_words(_words(words)) for words in sentences)
        records = (Record(sentence=sentence, document_text=sentence.text) for sentence in placed)
        return documents_of(self._pipeline.tag(records))

    def pipe_files(
        self,
        paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
        *,
        text_column: str | int | None = None,
        id_column: str | int | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        pretokenized: bool = False,
        on_error: Callable[[InputError], None] | None = None,
    ) -> Iterator[Document]:
        """Tag files and folders as ``nonliteral tag`` does, lazily and in order.

        A table gives a document for each row, and any other file gives one. What the command would
        warn of is a Python warning.

        Args:
            paths: Files or folders, or just one.
            text_column: A heading, or a number counting from 1. By default found, if that is clear.
            id_column: Likewise.
            input_format: Read every file in this format, whatever its suffix.
            encoding: Needed only for text that is not UTF-8, UTF-16 or Windows-1252.
            pretokenized: Read one sentence a line, with words split at white space.
            on_error: Is given the error for each file that cannot be read. The rest are then
                tagged. By default the error is raised.
        """
        options = ReadingOptions(
            text_column=None if text_column is None else str(text_column),
            id_column=None if id_column is None else str(id_column),
            input_format=input_format,
            encoding=encoding,
            pretokenized=pretokenized,
            warn=warnings.warn,
        )
        names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        inputs = Inputs(names, options, on_error=on_error, keep_text=True)
        return documents_of(chain.from_iterable(inputs.tagged_chunks(self._pipeline)))


def load(
    model: str | os.PathLike[str] = "small",
    *,
    device: str = "auto",
    threshold: float | None = None,
    idioms: ExtraIdioms = (),
) -> Analyzer:
    """Open a model.

    Args:
        model: "small", "large" (which fetches its encoder once), or a folder that
            ``nonliteral train`` wrote.
        device: "auto", "cpu" or "cuda". Only "cuda" needs torch.
        threshold: The score from which a word or an idiom counts as figurative. By default the
            model's own, one for words and one for idioms.
        idioms: More idioms to look for: the path of a file with one a line, a dict from
            dictionary forms to glosses, or a list of such forms or `idiom_fusion.Idiom` records.

    Raises:
        InputError: One of these cannot be used. The message says why, and what to do.
    """
    return Analyzer(Pipeline.load(model, device=device, threshold=threshold, idioms=idioms))


def _is_table(texts: object) -> bool:
    """Recognise a data frame, or a dict of columns. Looping over either gives its headings."""
    if isinstance(texts, Mapping):
        return {isinstance(v, Sized) and not isinstance(v, str) for v in texts.values()} == {True}
    return hasattr(type(texts), "columns") or hasattr(type(texts), "column_names")


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # Its own missing values can exist only if it is imported.
    is_nan = isinstance(value, numbers.Real) and value != value
    return value is None or is_nan or bool(pandas and (value is pandas.NA or value is pandas.NaT))


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(
            f"Expected a text as a string, but got {type(text).__name__}. "
            "Use pipe for many texts, and pipe_words for lists of words."
        )
    return text


def _words(words: Sequence[str]) -> Sequence[str]:
    if isinstance(words, str) or not all(isinstance(word, str) for word in words):
        raise TypeError("pipe_words takes a list of words for each sentence. Use pipe for texts.")
    return words
