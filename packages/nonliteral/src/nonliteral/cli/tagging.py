"""One run of ``nonliteral tag``: read, tag and write, going on past inputs that fail."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

import figcorpus
from figcorpus import InputError, split_sentences
from figcorpus.atomic import replacing_file
from figcorpus.sentences import split_lines
from nonliteral.cli.messages import say
from nonliteral.inputs import STANDARD_INPUT, InputText, list_sources, read_source
from nonliteral.pipeline import Pipeline
from nonliteral.writers import Writer

__all__: list[str] = []

_STRUCTURED = (
    ".csv",
    ".tsv",
    ".jsonl",
    ".json",
    ".conllu",
    ".xml",
    ".html",
    ".htm",
    ".srt",
    ".vtt",
)
_STANDARD_OUTPUT = ("-", "/dev/stdout")
_BAR = "Tagging {percentage:3.0f}% {bar} {remaining} left"


class TaggingRun:
    """The inputs of one command. `failed` tells afterwards whether any could not be read."""

    def __init__(self, names: Sequence[str], *, text: str | None, pretokenized: bool) -> None:
        self.failed = False
        self._sources = list(list_sources(names))
        self._has_headings = self._sources != list(names) or len(names) > 1
        self._text = text
        self._split = split_lines if pretokenized else split_sentences
        self._bytes = sum(_size(source) for source in self._sources if isinstance(source, str))

    def checked_output(self, output: Path | None, idioms: Sequence[Path]) -> Path | None:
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
            for source in [*self._sources, *idioms]:
                if isinstance(source, str | Path) and _is_same_file(source, output):
                    raise InputError(f"{output} is also an input. Give -o another name or folder.")
        return output

    def write(self, pipeline: Pipeline, output: Path | None, *, jsonl: bool) -> None:
        """Tag every input that can be read. If none can, an earlier output stays as it is."""
        documents = self._documents()
        first = next(documents, None)
        if first is None:
            return
        with (
            replacing_file(output) if output else _standard_output() as file,
            tqdm(total=self._bytes, bar_format=_BAR, delay=1, leave=False, disable=None) as bar,
        ):
            writer = self._writer(file, jsonl=jsonl)
            for chunk in pipeline.tag_chunks(self._sentences(chain([first], documents))):
                if output is None:  # It may reach the terminal through a pipe, too.
                    bar.clear()
                for (document, number, _), sentence in chunk:
                    writer.write(document, number, sentence)
                file.flush()
                bar.total = self._bytes
                bar.update(sum(share for (_, _, share), _ in chunk))
            bar.close()
            writer.close()

    def _writer(self, file: TextIO, *, jsonl: bool) -> Writer:
        if jsonl:
            from nonliteral.writers.jsonl import JsonLinesWriter

            return JsonLinesWriter(file)
        from nonliteral.writers.terminal import TerminalWriter

        return TerminalWriter(file, headings=self._has_headings)

    def _documents(self) -> Iterator[InputText]:
        if self._text is not None:
            yield InputText("text", "text", self._text.removeprefix("\ufeff"))
        for source in self._sources:
            try:
                if isinstance(source, InputError):
                    raise source
                document = read_source(source)
            except InputError as error:
                say(f"Error: {error}")
                self.failed = True
                continue
            if source.lower().endswith(_STRUCTURED):
                say(f"Warning: {source} is read as plain text, with its markup or other columns.")
            yield document

    def _sentences(
        self, documents: Iterator[InputText]
    ) -> Iterator[tuple[tuple[InputText, int, int], figcorpus.Sentence]]:
        """Key each sentence with its document, its number, and the bytes that it stands for."""
        for document in documents:
            size = _size(document.source) if self._text is None else 0
            if not size:  # A pipe's size is known only now.
                size = len(document.text)
                self._bytes += size
            done = 0
            for number, sentence in enumerate(self._split(document.text)):
                reached = size * sentence.end // max(1, len(document.text))
                yield (document, number, reached - done), sentence
                done = reached


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    try:
        yield sys.stdout
    except BrokenPipeError:  # The reader has all that it wants, as with `| head`.
        return
    except OSError as error:
        raise InputError(
            f"The output cannot be written: {error.strerror}. Check that the disk has room."
        ) from error


def _size(source: str) -> int:
    return os.path.getsize(source) if source != STANDARD_INPUT and os.path.isfile(source) else 0


def _is_same_file(source: str | Path, output: Path) -> bool:
    try:
        status = os.fstat(0) if source == STANDARD_INPUT else os.stat(source)
    except OSError:
        return False
    return os.path.samestat(status, output.stat())
