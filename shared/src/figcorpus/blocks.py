"""A file or a pipe as a stream of blocks.

An empty block marks a pause: the pipe is open but has no data for now. Code that collects a sample
stops there, so that output does not wait for more input.
"""

import io
import select
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from figcorpus.errors import InputError
from figcorpus.limits import LONGEST_ROW

BLOCK = 1 << 16
_SMALLEST_SAMPLE = 4  # Bytes. Enough for any byte-order mark or character.
_PAUSE = 0.25  # Seconds.


def read_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Yield a file's bytes, or a pipe's as they come."""
    if stream.seekable():
        yield from iter(lambda: stream.read(BLOCK), b"")
        return
    # A buffered read would wait for a full block, and hold a lock that Python needs at exit.
    pipe: BinaryIO = getattr(stream, "raw", stream)
    while (block := pipe.read(BLOCK)) != b"":
        if block:
            yield block
            if not _is_ready(pipe, _PAUSE):
                yield b""
        else:  # Another program has made the pipe non-blocking.
            _is_ready(pipe, None)


def _is_ready(pipe: BinaryIO, seconds: float | None) -> bool:
    try:
        return bool(select.select([pipe], [], [], seconds)[0])
    except (OSError, ValueError):  # On Windows, `select` takes only sockets.
        return True


def peek(blocks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """Return the first `size` bytes, or fewer at a pause, and the stream from its start."""
    seen: list[bytes] = []
    sample = bytearray()
    for block in blocks:
        seen.append(block)
        sample += block[: size - len(sample)]
        is_usable = len(sample) >= _SMALLEST_SAMPLE or sample.endswith(b"\n")
        if len(sample) == size or (not block and is_usable):
            break
    return bytes(sample), chain(seen, blocks)


def lines_in(blocks: Iterable[str], name: str) -> Iterator[str]:
    """Yield the lines with their ends. Only CR and LF end one. `name` is for messages."""
    parts: list[str] = []
    number, length = 1, 0
    for block in blocks:
        for part in io.StringIO(block, newline=""):
            if parts and parts[-1].endswith("\r") and part != "\n":
                yield "".join(parts)
                parts, number, length = [], number + 1, 0
            parts.append(part)
            length += len(part)
            if length > LONGEST_ROW:
                raise InputError(
                    f"{name}, line {number}: the line is over the limit of {LONGEST_ROW:,} "
                    "characters. Save so long a text as a .txt file, which has no limit."
                )
            if part.endswith("\n"):
                yield "".join(parts)
                parts, number, length = [], number + 1, 0
    if parts:
        yield "".join(parts)
