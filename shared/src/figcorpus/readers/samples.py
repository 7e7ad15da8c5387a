"""A long table as a sample, from which its layout is told, and the rows that follow it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile

from figcorpus.limits import HEAD
from figcorpus.tables import Row

_MOST_ROWS = 10_000
_MOST_CELLS = 200_000


def trimmed(rows: Iterable[Row]) -> Iterator[Row]:
    """Leave out the empty rows at either end."""
    # There may be millions, so each waits as one byte: whether it had a separator.
    empty, line = bytearray(), 0
    for row in dropwhile(lambda row: not row.width, rows):
        if not row.width:
            empty.append(len(row.cells) > 1)
            continue
        for number, is_split in enumerate(empty, start=line + 1):
            yield Row(number, ("", "") if is_split else ())
        empty.clear()
        line = row.line
        yield row


def take_sample(
    rows: Iterator[Row], *, must_wait: Callable[[Row], bool] | None = None
) -> list[Row]:
    """Take the first rows. `must_wait` tells whether a pipe has yet to send more after one."""
    sample: list[Row] = []
    length = width = 0
    for row in rows:
        sample.append(row)
        length += sum(map(len, row.cells))
        width = max(width, len(row.cells))
        is_full = len(sample) == _MOST_ROWS or len(sample) * width > _MOST_CELLS
        if is_full or (length > HEAD and len(sample) > 1) or (must_wait and must_wait(row)):
            break
    return sample
