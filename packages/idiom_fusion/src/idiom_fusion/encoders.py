"""What the contextual voter asks of an encoder, and a way not to ask twice."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

WordVectors = NDArray[np.float32]  # (words, width)


@runtime_checkable
class Encoder(Protocol):
    """Anything that gives words their vectors in context."""

    def embed(self, sentences: Sequence[Sequence[str]], /) -> Sequence[WordVectors]:
        """Return an array (words, width) for each list of words."""
        ...


class CachedEncoder:
    """Caches an encoder's latest vectors, so that cross-validation encodes a sentence once.

    Args:
        encoder: It must not change afterwards.
        max_words: How many words' vectors to keep.
    """

    def __init__(self, encoder: Encoder, *, max_words: int = 100_000) -> None:
        self._encoder = encoder
        self._max_words = max_words
        self._vectors: OrderedDict[tuple[str, ...], WordVectors] = OrderedDict()
        self._words = 0
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"CachedEncoder({self._encoder!r})"

    def __deepcopy__(self, memo: object) -> Self:
        return self  # An estimator's clones share the cache.

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lock"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def embed(self, sentences: Sequence[Sequence[str]], /) -> list[WordVectors]:
        """Return an array (words, width) for each list of words."""
        keys = [tuple(words) for words in sentences]
        with self._lock:
            found = {key: self._vectors[key] for key in keys if key in self._vectors}
        if missing := [key for key in dict.fromkeys(keys) if key not in found]:
            for key, vectors in zip(missing, self._encoder.embed(missing), strict=True):
                found[key] = vectors
                self.remember(key, vectors)
        return [found[key] for key in keys]

    def remember(self, words: Sequence[str], vectors: WordVectors) -> None:
        """Keep vectors that the encoder gave elsewhere."""
        key = tuple(words)
        with self._lock:
            self._words += 0 if key in self._vectors else len(key)
            self._vectors[key] = vectors
            self._vectors.move_to_end(key)
            while self._words > self._max_words:
                self._words -= len(self._vectors.popitem(last=False)[0])
