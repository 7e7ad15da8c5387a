"""gzip, unpacked as it is read, with a limit on the unpacked size."""

import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from figcorpus.blocks import BLOCK, peek
from figcorpus.errors import InputError

GZIP = b"\x1f\x8b"
_MEGABYTE = 1_000_000
# Prose unpacks to about 3 times its size, and JSON Lines to about 10 times.
_ALWAYS_ALLOWED, _MOST_RATIO = 50 * _MEGABYTE, 100


def unpacked(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Yield the contents. `name` stands for the file in messages."""
    try:
        # Unpack the first megabyte in advance, to refuse a bomb before minutes go on tagging it.
        start, blocks = peek(blocks, _MEGABYTE)
        with suppress(EOFError):
            deque(_within_limit(_BlockFile(iter([start])), name), maxlen=0)
        yield from _within_limit(_BlockFile(blocks), name)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        fault = "is cut short" if isinstance(error, EOFError) else "is damaged"
        raise InputError(
            f"{name} is a gzip file that {fault}. Download or pack it again."
        ) from error


class _BlockFile(io.BufferedIOBase):
    """Blocks as the file object that `gzip` needs, which always gives `read` a size."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._buffer, self.bytes_read = filter(None, blocks), bytearray(), 0

    def read(self, size: int | None = -1) -> bytes:
        while len(self._buffer) < (size or 0) and (block := next(self._blocks, None)):
            self._buffer += block
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        self.bytes_read += len(data)
        return data


def _within_limit(packed: _BlockFile, name: str) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=packed, mode="rb") as file:
        while block := file.read1(BLOCK):
            if file.tell() > max(_ALWAYS_ALLOWED, _MOST_RATIO * packed.bytes_read):
                raise InputError(
                    f"{name} unpacks to over {_ALWAYS_ALLOWED // _MEGABYTE} MB and over "
                    f"{_MOST_RATIO} times its size, which is the limit. If you trust it, unpack it "
                    "with gunzip first."
                )
            yield block
