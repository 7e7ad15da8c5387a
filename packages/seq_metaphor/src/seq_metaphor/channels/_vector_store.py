"""Word vectors converted once into files that are memory-mapped, so that they open at once."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from figcorpus import InputError
from figcorpus.atomic import replacing_folder
from figcorpus.caches import cache_folder, caching
from seq_metaphor.channels._vector_files import read_vectors
from seq_metaphor.channels.base import digest, file_facts

_FORMAT = "vectors-1"
_VECTORS, _INDEX = "vectors.f32", "index.npy"


class VectorStore:
    """A file's vectors in its own order, and its words' hashes, sorted, each with its row."""

    def __init__(self, path: Path, member: str | None) -> None:
        folder = cache_folder() / _FORMAT / digest(file_facts(path), member)
        try:
            self._open(folder)
        except (OSError, ValueError, EOFError):  # Not converted yet, or damaged since.
            _convert(path, member, folder)
            self._open(folder)

    def _open(self, folder: Path) -> None:
        index = np.load(folder / _INDEX, mmap_mode="r")
        self._hashes, self._rows = index[0, 1:], index[1, 1:]
        shape = tuple(map(int, index[:, 0]))
        self.matrix = np.memmap(folder / _VECTORS, "<f4", "r", shape=shape)

    def rows(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Return each word's row, or -1. Of two entries for one word, the first counts."""
        hashes = np.array([_hash(word) for word in words], np.int64)
        places = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        return np.where(self._hashes[places] == hashes, self._rows[places], -1)


def _convert(path: Path, member: str | None, folder: Path) -> None:
    entries = tqdm(
        read_vectors(path, member), f"Converting {path.name}", unit=" words", disable=None, delay=1
    )
    hashes, width = [], 0
    with caching(), replacing_folder(folder) as temporary:
        with (temporary / _VECTORS).open("wb") as file:
            for word, vector in entries:
                hashes.append(_hash(word))
                file.write(vector.astype("<f4").tobytes())
                width = len(vector)
        if not hashes:
            raise InputError(f"{path} holds no vectors. Fetch the file again.")
        order = np.argsort(hashes, kind="stable")
        # The first column is the matrix's shape.
        index = [np.r_[len(hashes), np.array(hashes)[order]], np.r_[width, order]]
        np.save(temporary / _INDEX, np.array(index, np.int64))


def _hash(word: str) -> int:
    data = word.encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)
