"""What every reader is given: an open file, and the user's choices."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from figcorpus.documents import InputText
from figcorpus.plaintext import decode, unreadable

__all__: list[str] = []

STANDARD_INPUT = "-"


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """How to read. `read_documents` describes the choices."""

    input_format: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    pretokenized: bool = False
    warn: Callable[[str], None] = warnings.warn


@dataclass(frozen=True)
class InputFile:
    """A file whose `stream` can seek."""

    source: str
    stream: BinaryIO
    options: ReadingOptions

    @property
    def name(self) -> str:
        """What messages call it."""
        return "Standard input" if self.source == STANDARD_INPUT else self.source

    @cached_property
    def text(self) -> str:
        """The whole file, decoded."""
        self.stream.seek(0)
        return decode(self.stream.read(), self.name)

    def opening(self) -> bytes:
        """Return the first bytes, and rewind."""
        self.stream.seek(0)
        opening = self.stream.read(16)
        self.stream.seek(0)
        return opening

    def document(self, text: str) -> InputText:
        """Return the document of a file that holds just one."""
        return InputText(self.source, Path(self.source).name, text)


@contextmanager
def opened(path: str, options: ReadingOptions | None = None) -> Iterator[InputFile]:
    """Open a file. A failure to read it, then or later, becomes an `InputError`."""
    try:
        with open(path, "rb") as stream:
            seekable = stream if stream.seekable() else io.BytesIO(stream.read())
            yield InputFile(path, seekable, options or ReadingOptions())
    except OSError as error:
        raise unreadable(path, error) from error
