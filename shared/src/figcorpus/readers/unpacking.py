"""gzip, unpacked as it is read. A file that unpacks beyond reason is refused."""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator

from figcorpus.blocks import BLOCK, peek
from figcorpus.errors import InputError

GZIP = b"\x1f\x8b"
_MEGABYTE = 1_000_000
# Prose unpacks to about 3 times its size, and JSON Lines to about 10 times.
_ALWAYS_ALLOWED, _MOST_RATIO = 50 * _MEGABYTE, 100
_WITH_HEADER = 16 + zlib.MAX_WBITS


def unpacked(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Yield the contents, and any pauses. `name` stands for the file in messages."""
    # Tagging up to the limit would take many minutes, and a trial takes a fraction of a second.
    trial, blocks = peek(blocks, _MEGABYTE)
    pieces = (trial[start : start + BLOCK] for start in range(0, len(trial), BLOCK))
    deque(_inflated(pieces, name, is_whole=False), maxlen=0)
    yield from _inflated(blocks, name, is_whole=True)


def _inflated(blocks: Iterable[bytes], name: str, *, is_whole: bool) -> Iterator[bytes]:
    member = zlib.decompressobj(_WITH_HEADER)
    taken = given = 0
    for block in blocks:
        taken += len(block)
        if not block:
            yield block
        is_full = False  # Then zlib may be holding more, though it has taken all the input.
        while block or is_full:
            if member.eof:  # Files may be joined end to end, and tapes are padded with zeros.
                if not (block := block.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(_WITH_HEADER)
            try:
                data = member.decompress(block, BLOCK)
            except zlib.error as error:
                raise _damaged(name, "is damaged") from error
            block = member.unused_data if member.eof else member.unconsumed_tail
            given, is_full = given + len(data), len(data) == BLOCK
            if given > max(_ALWAYS_ALLOWED, _MOST_RATIO * taken):
                raise InputError(
                    f"{name} unpacks to over {_ALWAYS_ALLOWED // _MEGABYTE} MB and over "
                    f"{_MOST_RATIO} times its size, which is the limit. If you trust it, unpack it "
                    "with gunzip first."
                )
            if data:
                yield data
    if is_whole and not member.eof:
        raise _damaged(name, "is cut short")


def _damaged(name: str, fault: str) -> InputError:
    return InputError(f"{name} is a gzip file that {fault}. Download or pack it again.")
