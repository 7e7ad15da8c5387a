"""Examples as windows with labels, and the labels of a batch as arrays."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seq_metaphor.encoder.examples import Example, IdiomLabel
from seq_metaphor.encoder.pieces import PieceEncoder, Window

UNLABELLED = -100


@dataclass(frozen=True, slots=True)
class Row:
    """A window with its labels, at positions that count from the window's start."""

    window: Window
    metaphors: NDArray[np.float32]
    tags: NDArray[np.int64]
    idioms: tuple[IdiomLabel, ...]
    vectors: NDArray[np.float16] | None

    @property
    def has_metaphor_labels(self) -> bool:
        return bool(self.metaphors.max() != UNLABELLED)


class Targets(NamedTuple):
    """The labels of a batch."""

    metaphors: NDArray[np.float32]  # (windows, words)
    tags: NDArray[np.int64]  # (windows, words)
    idiom_rows: NDArray[np.int64]  # (idioms,): the window of each
    idiom_words: NDArray[np.float32]  # (idioms, words): averages over its words
    figurative: NDArray[np.float32]  # (idioms,)
    vectors: NDArray[np.float16]  # (windows, words, width): zeros where no teacher gave any


def labelled_rows(example: Example, pieces: PieceEncoder, tags: Sequence[str]) -> Iterator[Row]:
    """Yield those windows of an example that have something to teach."""
    for window in pieces.windows(example.words):
        metaphors = np.full(len(window.words), UNLABELLED, np.float32)
        tag_ids = metaphors.astype(np.int64)
        for position in window.kept:
            if example.metaphors and (label := example.metaphors[position]) is not None:
                metaphors[position - window.start] = label
            if example.tags and (tag := example.tags[position]) in tags:
                tag_ids[position - window.start] = tags.index(tag)
        inside = range(window.start, window.start + len(window.words))
        idioms = tuple(
            replace(use, positions=tuple(p - window.start for p in use.positions if p in inside))
            for use in example.idioms
            if use.positions[0] in window.kept
        )
        vectors = None if example.vectors is None else example.vectors[inside.start : inside.stop]
        if idioms or max(metaphors.max(), tag_ids.max()) != UNLABELLED:
            yield Row(window, metaphors, tag_ids, idioms, vectors)


def mask_idioms(row: Row, mask: int, rate: float, rng: random.Random) -> Window:
    """Hide some of the pieces of a row's idioms behind the encoder's mask token."""
    words = list(row.window.words)
    for position in (position for use in row.idioms for position in use.positions):
        ids = tuple(mask if rng.random() < rate else piece for piece in words[position].ids)
        words[position] = words[position]._replace(ids=ids)
    return replace(row.window, words=words)


def stack_targets(rows: Sequence[Row], vector_width: int) -> Targets:
    """Pad the labels of a batch into arrays."""
    shape = len(rows), max(len(row.metaphors) for row in rows)
    metaphors = np.full(shape, UNLABELLED, np.float32)
    tags = np.full(shape, UNLABELLED, np.int64)
    vectors: NDArray[Any] = np.zeros((*shape, vector_width), np.float16)
    for index, row in enumerate(rows):
        metaphors[index, : len(row.metaphors)] = row.metaphors
        tags[index, : len(row.tags)] = row.tags
        if vector_width and row.vectors is not None:
            vectors[index, : len(row.vectors)] = row.vectors
    uses = [(index, use) for index, row in enumerate(rows) for use in row.idioms]
    idiom_words = np.zeros((len(uses), shape[1]), np.float32)
    for index, (_, use) in enumerate(uses):
        idiom_words[index, list(use.positions)] = 1 / len(use.positions)
    owners = np.array([index for index, _ in uses], np.int64)
    figurative = np.array([use.figurative for _, use in uses], np.float32)
    return Targets(metaphors, tags, owners, idiom_words, figurative, vectors)
