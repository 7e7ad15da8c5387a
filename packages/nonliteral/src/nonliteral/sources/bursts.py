"""A pipe's items in bursts, so that what has come is tagged while the rest is awaited."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

_Item = TypeVar("_Item")
_AHEAD = 12_000  # The most that is read ahead, in the units of `weigh`.
_PATIENCE = 0.2  # A burst ends once reading that much has meant this many seconds of waiting.


def in_bursts(items: Iterator[_Item], weigh: Callable[[_Item], int]) -> Iterator[Iterator[_Item]]:
    """Yield runs of items that come without much waiting. Use up each before taking the next."""
    queue = _Queue(weigh)
    # A daemon, since the command must be able to end while the pipe is still open and silent.
    threading.Thread(target=queue.fill, args=[items], daemon=True).start()
    try:
        while queue.wait(None):
            yield queue.burst()
        if queue.error:
            raise queue.error
    finally:
        queue.close()


class _Queue(Generic[_Item]):
    def __init__(self, weigh: Callable[[_Item], int]) -> None:
        self.error: BaseException | None = None
        self._weigh = weigh
        self._items: deque[_Item] = deque()
        self._weight, self._is_closed = 0, False
        self._changed = threading.Condition()

    def fill(self, items: Iterator[_Item]) -> None:
        try:
            for item in items:
                with self._changed:
                    self._changed.wait_for(lambda: self._weight < _AHEAD or self._is_closed)
                    if self._is_closed:
                        return
                    self._items.append(item)
                    self._weight += self._weigh(item)
                    self._changed.notify_all()
        except BaseException as error:  # It is raised again in the thread that reads the bursts.
            self.error = error
        finally:
            self.close()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def wait(self, seconds: float | None) -> bool:
        """Wait for an item. Return False on a timeout, or at the end of the input."""
        with self._changed:
            self._changed.wait_for(lambda: self._items or self._is_closed, seconds)
            return bool(self._items)

    def burst(self) -> Iterator[_Item]:
        patience, weight = _PATIENCE, 0
        while True:
            start = time.monotonic()
            if not self.wait(patience):
                return
            patience -= time.monotonic() - start
            with self._changed:
                items, self._items = self._items, deque()
                weight, self._weight = weight + self._weight, 0
                self._changed.notify_all()
            yield from items
            if weight >= _AHEAD:
                patience, weight = _PATIENCE, 0
