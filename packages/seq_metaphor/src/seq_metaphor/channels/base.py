"""What every channel does: words in, a matrix out."""

import copy
import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

from figcorpus import InputError
from figcorpus.plaintext import unreadable

Sentences = Sequence[Sequence[str]]
Matrix = NDArray[np.float32]


class Channel(BaseEstimator, ABC):  # type: ignore[misc]
    """Frozen word representations. The constructor only stores: files open on first use."""

    @property
    @abstractmethod
    def width(self) -> int:
        """The length of each word's vector."""

    @abstractmethod
    def embed(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        """Return an array (words, width) for each sentence, whatever the other sentences are."""

    def fingerprint(self) -> str | None:
        """Return a name that changes whenever the vectors would, or None to stay uncached."""
        return None

    def release(self) -> None:
        """Free what `embed` holds in memory. It opens again when it is needed."""

    def __sklearn_clone__(self) -> Self:
        # A channel learns nothing, so its clone can share its vectors, which may be gigabytes.
        return copy.copy(self)

    def shares_pass(self, other: "Channel") -> bool:
        """Tell whether one pass of a network yields both channels."""
        return False

    @classmethod
    def embed_together(
        cls, channels: Sequence[Self], sentences: Sentences, *, device: str = "cpu"
    ) -> list[list[Matrix]]:
        """Return what `embed` would for each of several channels that share a pass."""
        return [channel.embed(sentences, device=device) for channel in channels]


class StaticChannel(Channel):
    """A channel that gives a word the same vector in every sentence."""

    @abstractmethod
    def vectors(self, words: Sequence[str]) -> Matrix:
        """Return an array (words, width), with zeros for a word that is not known."""

    def embed(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        check_sentences(sentences)
        flat = [word for words in sentences for word in words]
        rows = {word: row for row, word in enumerate(dict.fromkeys(flat))}
        matrix = self.vectors(list(rows))[[rows[word] for word in flat]]
        return np.split(matrix, np.cumsum([len(words) for words in sentences], dtype=int))[:-1]


def check_sentences(sentences: Sentences) -> None:
    """Refuse text that is not split into words, which would be read letter by letter."""
    for number, words in enumerate(sentences):
        if isinstance(words, str) or not all(isinstance(word, str) for word in words):
            raise TypeError(
                f"Sentence {number} is not a list of words. Pass sentences as in "
                '[["Prices", "soared"]]; figcorpus.split_words splits raw text.'
            )


def digest(*facts: object) -> str:
    """Return a short file name that stands for some JSON values."""
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def file_facts(path: Path, fetched_as: str = "") -> tuple[str, int, int]:
    """Identify a file's present contents without reading gigabytes."""
    try:
        status = path.stat()
    except OSError as error:
        remedy = f" `nonliteral data get {fetched_as}` fetches the published one." * bool(
            fetched_as
        )
        raise InputError(f"{unreadable(path, error)}{remedy}") from error
    return str(path.resolve()), status.st_size, status.st_mtime_ns
