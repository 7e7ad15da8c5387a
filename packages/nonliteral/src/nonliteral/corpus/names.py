"""Shards' names, which sort in the inputs' order and always allow more between them."""

import re
from itertools import count

Position = tuple[int, ...]

# "x" follows the dot in ASCII, and "j" and "p" in the locales that ignore dots. So in any shell
# part-000001x000001.jsonl comes between part-000001.jsonl and part-000002.jsonl.
SHARD_NAME = re.compile(r"part-(\d{6}(?:x\d{6})*)\.(?:jsonl|parquet)", re.ASCII)
_LARGEST = 999_999


def name_at(position: Position, suffix: str) -> str:
    """Name the shard at a position."""
    return f"part-{'x'.join(f'{number:06}' for number in position)}.{suffix}"


def position_of(name: str) -> Position:
    """Return the position that a shard's name stands for."""
    if not (match := SHARD_NAME.fullmatch(name)):
        raise ValueError(f"{name} is not the name of a shard")
    return tuple(map(int, match[1].split("x")))


def between(low: Position, high: Position | None) -> Position:
    """Return the shortest next position after `low` that comes before `high`."""
    for depth in count(1):
        *stem, last = (*low, *[0] * depth)[:depth]
        position = (*stem, last + 1)
        if last < _LARGEST and (high is None or position < high):
            break
    return position
