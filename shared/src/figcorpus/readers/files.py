"""What every reader is given: an open file, and the user's choices."""

import math
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from figcorpus.blocks import BLOCK, lines_in, peek, read_blocks
from figcorpus.documents import InputText
from figcorpus.limits import HEAD, LONGEST_ROW
from figcorpus.plaintext import check_encoding, decode_blocks, lines_of, unreadable, whole_lines
from figcorpus.readers.unpacking import GZIP, unpacked

STANDARD_INPUT = "-"
_OPENING = 16


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    """How to read. `read_documents` describes the choices."""

    input_format: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    pretokenized: bool = False
    warn: Callable[[str], None] = warnings.warn

    def __post_init__(self) -> None:
        check_encoding(self.encoding)


class InputFile:
    """A file or a pipe, unpacked if it is gzip.

    `opening` and `head` look ahead without consuming anything. The contents can then be read once,
    through one of `blocks`, `lines`, `text` and `stream`.

    Attributes:
        name: What messages call it.
        suffix: In lower case, with no dot, and with no .gz.
        opening: The first bytes.
    """

    def __init__(self, source: str, stream: BinaryIO, options: ReadingOptions) -> None:
        self.source, self.options = source, options
        self.name = "Standard input" if source == STANDARD_INPUT else source
        self.suffix = Path(source.lower().removesuffix(".gz")).suffix[1:]
        self._raw, self._temporary_files = stream, ExitStack()
        self._can_seek = stream.seekable() and stream.tell() == 0
        self.opening, self._bytes = peek(self._read(), _OPENING)
        if self.opening.startswith(GZIP):
            self.opening, self._bytes = peek(unpacked(self._bytes, self.name), _OPENING)
            self._can_seek = False
        self._decoded = decode_blocks(self._bytes, self.name, options.encoding)
        self._head, self._head_lines = "", 0
        self._has_paused = self._has_ended = False
        self._stream_size: int | None = None

    def head(self, *, lines: int = 0) -> str:
        """Return at least `lines` lines, and `HEAD` characters unless a pipe pauses first."""
        parts, size = [self._head], len(self._head)
        while not self._has_ended and size <= LONGEST_ROW:
            if (self._has_paused or size > HEAD) and self._head_lines >= lines:
                break
            block = next(self._decoded, None)
            self._has_paused, self._has_ended = block == "", block is None
            if block:
                parts.append(block)
                size += len(block)
                self._head_lines += block.count("\n") or block.count("\r")
        self._head = "".join(parts)
        return self._head

    def lines_sent(self, *, at_least: int) -> float:
        """Count the whole lines that a pipe sent before it paused; infinity if it did not."""
        head = self.head(lines=at_least)
        if not self._has_paused or len(head) > HEAD:
            return math.inf
        return sum(1 for _ in lines_of(whole_lines(head).rstrip()))

    @property
    def is_small(self) -> bool:
        """Whether it is known to end within `HEAD`."""
        if self._stream_size is not None:
            return self._stream_size <= HEAD
        return len(self.head()) <= HEAD and self._has_ended

    def blocks(self) -> Iterator[str]:
        """Yield the text as it comes."""
        head = self.head()
        return chain((head[i : i + BLOCK] for i in range(0, len(head), BLOCK)), self._decoded)

    def lines(self) -> Iterator[str]:
        """Yield the lines as they come, with their ends."""
        return lines_in(self.blocks(), self.name)

    @cached_property
    def text(self) -> str:
        """The whole file, decoded."""
        return "".join(self.blocks())

    @cached_property
    def stream(self) -> BinaryIO:
        """The bytes in a file that can seek: a temporary one, if need be."""
        stream = self._raw
        if not self._can_seek:
            stream = self._temporary_files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            stream.writelines(self._bytes)
        self._stream_size = stream.seek(0, 2)
        stream.seek(0)
        return stream

    def position(self) -> int:
        """Return how many bytes have been read, for a progress bar. A pipe gives 0."""
        return self._raw.tell() if self._raw.seekable() else 0

    def document(self, text: str) -> InputText:
        """Return the document of a file that holds just one."""
        return InputText(self.source, Path(self.source).name, text)

    def close(self) -> None:
        """Remove any temporary file."""
        self._temporary_files.close()

    def _read(self) -> Iterator[bytes]:
        try:
            yield from read_blocks(self._raw)
        except OSError as error:
            raise unreadable(self.name, error) from error


@contextmanager
def opened(path: str, options: ReadingOptions | None = None) -> Iterator[InputFile]:
    """Open a file. A failure to read it, then or later, becomes an `InputError`."""
    try:
        with (
            open(path, "rb") as stream,
            closing(InputFile(path, stream, options or ReadingOptions())) as file,
        ):
            yield file
    except OSError as error:
        raise unreadable(path, error) from error
