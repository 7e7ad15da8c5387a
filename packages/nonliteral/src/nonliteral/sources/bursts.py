"""A pipe's items in bursts, so that what has come is tagged while the rest is awaited."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

_Item = TypeVar("_Item")
# Read-ahead is limited to about 12,000 words: one slot of a semaphore for each 24.
_SLOTS, _SLOT_WEIGHT = 500, 24
_PATIENCE = 0.2  # A burst ends after this many seconds of waiting for 12,000 words.


def in_bursts(items: Iterator[_Item], weigh: Callable[[_Item], int]) -> Iterator[Iterator[_Item]]:
    """Yield runs of items that come without much waiting. Use up each before taking the next."""
    # Entries are (item, slots). (None, 0) marks the end, and (error, 0) a failure.
    queue: SimpleQueue[tuple[Any, int]] = SimpleQueue()
    free, closed = threading.Semaphore(_SLOTS), threading.Event()

    def read_ahead() -> None:
        try:
            for item in items:
                for _ in range(slots := min(1 + weigh(item) // _SLOT_WEIGHT, _SLOTS)):
                    free.acquire()
                if closed.is_set():
                    return
                queue.put((item, slots))
            queue.put((None, 0))
        except BaseException as error:  # It is raised again in the thread that reads the bursts.
            queue.put((error, 0))

    def burst(item: Any, slots: int) -> Iterator[_Item]:
        waited, taken = 0.0, 0
        with suppress(Empty):
            while slots:
                free.release(slots)
                yield item
                waited, taken = (waited, taken + slots) if taken < _SLOTS else (0, 0)
                start = time.monotonic()
                item, slots = queue.get(timeout=max(0, _PATIENCE - waited))
                waited += time.monotonic() - start
            queue.put((item, 0))

    # A daemon, since the command must be able to end while the pipe is still open and silent.
    threading.Thread(target=read_ahead, daemon=True).start()
    try:
        while (first := queue.get())[1]:
            yield burst(*first)
    finally:
        closed.set()
        free.release(_SLOTS)
    if first[0]:
        raise first[0]
