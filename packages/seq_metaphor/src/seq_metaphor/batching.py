"""Cutting long sentences into windows, and grouping sentences of like length."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np


def overlapping_windows(lengths: Sequence[int], *, room: int) -> Iterator[tuple[range, range]]:
    """Cover words with windows of at most `room` subwords. No word may be over half of that.

    Yields:
        The words of each window, and those whose outputs are kept. Each word is kept once.
    """
    ends = np.cumsum([0, *lengths])
    margin = room // 4
    done = 0
    while done < len(lengths):
        start = int(np.searchsorted(ends, ends[done] - margin))
        stop = int(np.searchsorted(ends, ends[start] + room, side="right")) - 1
        keep = stop
        if stop < len(lengths):
            keep = max(done + 1, int(np.searchsorted(ends, ends[stop] - margin)))
        yield range(start, stop), range(done, keep)
        done = keep


def like_length_batches(lengths: Sequence[int], *, pieces: int) -> Iterator[list[int]]:
    """Group indices by length, so that each group, padded, has at most so many pieces."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > pieces:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def equal_length_batches(lengths: Sequence[int], *, pieces: int) -> Iterator[list[int]]:
    """Group indices into batches that need no padding, of like size and about so many pieces."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(order, key=lengths.__getitem__):
        indices = list(group)
        count = min(len(indices), -(-len(indices) * length // pieces))
        yield from (indices[start::count] for start in range(count))
