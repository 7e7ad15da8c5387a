"""Channels are frozen, so each sentence's vectors are computed once and kept in half precision.

A channel has a folder of shards. A shard appears whole or not at all and never changes, so several
processes can fill one cache, and a stopped run loses one shard's work at most.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from figcorpus.atomic import replacing_path
from figcorpus.caches import cache_folder, caching
from seq_metaphor.channels.base import Channel, Matrix, Sentences, check_sentences

Halves = NDArray[np.float16]
_FORMAT = "features-1"
_SHARD_WORDS = 4096
_KEY_BYTES = 16


class FeatureCache:
    """Channels' vectors on disk, keyed by channel and sentence. Deleting it loses only time.

    Args:
        folder: Where to keep them. The default is in the user's cache.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = (cache_folder() if folder is None else Path(folder).expanduser()) / _FORMAT

    def fill(
        self,
        channels: Sequence[Channel],
        sentences: Sentences,
        *,
        device: str = "cpu",
        verbose: bool | None = None,
    ) -> None:
        """Compute what is missing. Layers of one network take one pass together.

        By default, progress is shown on a terminal only.
        """
        check_sentences(sentences)
        keyed = {_key(words): words for words in sentences if len(words)}
        waiting = [channel for channel in channels if channel.fingerprint()]
        while waiting:
            first = waiting[0]
            group = [each for each in waiting if each is first or first.shares_pass(each)]
            waiting = [each for each in waiting if not any(each is done for done in group)]
            self._fill(group, keyed, device, verbose)
            first.release()

    def read(self, channel: Channel, sentences: Sentences, *, device: str = "cpu") -> Halves:
        """Return an array (words, width) of all the words. Those not cached are computed."""
        check_sentences(sentences)
        ends = np.cumsum([0, *map(len, sentences)])
        vectors = np.empty((ends[-1], channel.width), np.float16)
        index = self._index(channel)
        by_shard: dict[Path | None, list[tuple[int, int]]] = {}
        for number, words in enumerate(sentences):
            shard, start = index.get(_key(words), (None, 0))
            by_shard.setdefault(shard, []).append((number, start))
        missing = [number for number, _ in by_shard.pop(None, [])]
        for shard, wanted in by_shard.items():
            with safe_open(shard, "numpy") as file:  # Memory-mapped: only these rows are read.
                stored = file.get_slice("vectors")
                for number, start in wanted:
                    rows = stored[start : start + len(sentences[number])]
                    vectors[ends[number] : ends[number + 1]] = rows
        rest = compute(channel, [sentences[number] for number in missing], device=device)
        for number in missing:
            vectors[ends[number] : ends[number + 1]], rest = np.split(
                rest, [len(sentences[number])]
            )
        return vectors

    def _fill(
        self,
        group: list[Channel],
        keyed: dict[bytes, Sequence[str]],
        device: str,
        verbose: bool | None,
    ) -> None:
        absent = [keyed.keys() - self._index(channel).keys() for channel in group]
        keys = [key for key in keyed if any(key in each for each in absent)]
        lengths = [len(keyed[key]) for key in keys]
        with tqdm(
            total=sum(lengths),
            desc=f"{type(group[0]).__name__} features",
            unit="word",
            disable=(None if verbose is None else not verbose) if keys else True,
        ) as bar:
            for part in _parts(lengths):
                chosen = [keys[each] for each in part]
                needy = [
                    c for c, gaps in zip(group, absent, strict=True) if not gaps.isdisjoint(chosen)
                ]
                sentences = [keyed[key] for key in chosen]
                results = type(needy[0]).embed_together(needy, sentences, device=device)
                for channel, matrices in zip(needy, results, strict=True):
                    self._write(channel, chosen, matrices)
                bar.update(sum(map(len, sentences)))

    def _write(self, channel: Channel, keys: list[bytes], matrices: list[Matrix]) -> None:
        joined = b"".join(keys)
        arrays: dict[str, np.ndarray] = {
            "keys": np.frombuffer(joined, np.uint8).reshape(-1, _KEY_BYTES),
            "starts": np.cumsum([0, *map(len, matrices[:-1])], dtype=np.int64),
            "vectors": _halved(np.concatenate(matrices)),
        }
        name = hashlib.sha256(joined).hexdigest()[:32] + ".safetensors"
        with (
            caching(),
            replacing_path(self.folder / str(channel.fingerprint()) / name) as temporary,
        ):
            temporary.write_bytes(safetensors.numpy.save(arrays))

    def _index(self, channel: Channel) -> dict[bytes, tuple[Path, int]]:
        """Return each cached sentence's shard and first row."""
        index: dict[bytes, tuple[Path, int]] = {}
        name = channel.fingerprint()
        for shard in sorted((self.folder / name).glob("*.safetensors")) if name else ():
            try:
                with safe_open(shard, "numpy") as file:
                    keys, starts = file.get_tensor("keys"), file.get_tensor("starts")
            except (SafetensorError, OSError):  # Cut short: its sentences are computed again.
                continue
            for key, start in zip(keys, starts.tolist(), strict=True):
                index[key.tobytes()] = (shard, start)
        return index


def compute(channel: Channel, sentences: Sentences, *, device: str = "cpu") -> Halves:
    """Return what `FeatureCache.read` would, without a cache."""
    ends = np.cumsum([0, *map(len, sentences)])
    vectors = np.empty((ends[-1], channel.width), np.float16)
    for numbers in _parts(list(map(len, sentences))):
        computed = channel.embed([sentences[number] for number in numbers], device=device)
        for number, matrix in zip(numbers, computed, strict=True):
            vectors[ends[number] : ends[number + 1]] = _halved(matrix)
    return vectors


def _key(words: Sequence[str]) -> bytes:
    return hashlib.sha256(json.dumps(list(words)).encode()).digest()[:_KEY_BYTES]


def _halved(matrix: Matrix) -> Halves:
    largest = float(np.finfo(np.float16).max)
    return np.asarray(np.clip(matrix, -largest, largest), np.float16)


def _parts(lengths: Sequence[int]) -> list[list[int]]:
    """Group indices by length into parts of a shard's size, so that batches need little padding."""
    parts: list[list[int]] = []
    room = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if room <= 0:
            parts.append([])
            room = _SHARD_WORDS
        parts[-1].append(index)
        room -= lengths[index]
    return parts
