"""Examples as windows with labels, and the labels of a batch as arrays."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seq_metaphor.encoder.examples import Example, IdiomLabel
from seq_metaphor.encoder.heads import Head
from seq_metaphor.encoder.pieces import PieceEncoder, Window

UNLABELLED = -100


@dataclass(frozen=True, slots=True)
class Row:
    """A window with its labels, at positions that count from the window's start."""

    window: Window
    labels: Mapping[str, NDArray[np.float32]]  # By head: each word's probability, or class index
    idioms: tuple[IdiomLabel, ...]
    vectors: NDArray[np.float16] | None

    @property
    def has_metaphor_labels(self) -> bool:
        return bool(self.labels["metaphor"].max() != UNLABELLED)


def labelled_rows(example: Example, pieces: PieceEncoder, heads: Sequence[Head]) -> Iterator[Row]:
    """Yield the windows of an example that have at least one label."""
    given = example.word_labels
    for window in pieces.windows(example.words):
        labels = {h.name: _encoded(given[h.name], h, window) for h in heads if h.name in given}
        inside = range(window.start, window.start + len(window.words))
        idioms = tuple(
            replace(use, positions=tuple(p - window.start for p in use.positions if p in inside))
            for use in example.idioms
            if use.positions[0] in window.kept
        )
        vectors = None if example.vectors is None else example.vectors[inside.start : inside.stop]
        if idioms or any(each.max() != UNLABELLED for each in labels.values()):
            yield Row(window, labels, idioms, vectors)


def _encoded(labels: Sequence[Any] | None, head: Head, window: Window) -> NDArray[np.float32]:
    """Turn a sentence's labels into a window's numbers. An unknown class counts as unlabelled."""
    numbers = np.full(len(window.words), UNLABELLED, np.float32)
    for position in window.kept:
        label = labels[position] if labels else None
        if label in head.classes:
            numbers[position - window.start] = head.classes.index(label)
        elif label is not None and not head.classes:
            numbers[position - window.start] = label
    return numbers


def mask_idioms(row: Row, mask: int, rate: float, rng: random.Random) -> Window:
    """Replace a random share of the subwords in a row's idioms with the mask token."""
    words = list(row.window.words)
    for position in (position for use in row.idioms for position in use.positions):
        ids = tuple(mask if rng.random() < rate else piece for piece in words[position].ids)
        words[position] = words[position]._replace(ids=ids)
    return replace(row.window, words=words)


def stack_labels(rows: Sequence[Row], head: str) -> NDArray[np.float32]:
    """Pad one head's word labels into an array (windows, words)."""
    labels = np.full((len(rows), _most_words(rows)), UNLABELLED, np.float32)
    for index, row in enumerate(rows):
        labels[index, : len(row.window.words)] = row.labels[head]
    return labels


def stack_idioms(rows: Sequence[Row]) -> tuple[NDArray[Any], ...]:
    """Return each labelled idiom's row, the weights that average its words, and its label."""
    uses = [(index, use) for index, row in enumerate(rows) for use in row.idioms]
    pooling = np.zeros((len(uses), _most_words(rows)), np.float32)
    for index, (_, use) in enumerate(uses):
        pooling[index, list(use.positions)] = 1 / len(use.positions)
    owners = np.array([index for index, _ in uses], np.int64)
    return owners, pooling, np.array([use.figurative for _, use in uses], np.float32)


def stack_vectors(rows: Sequence[Row], width: int) -> NDArray[np.float16]:
    """Pad a teacher's vectors into an array (windows, words, width), with zeros where none is."""
    vectors = np.zeros((len(rows), _most_words(rows), width), np.float16)
    for index, row in enumerate(rows):
        if width and row.vectors is not None:
            vectors[index, : len(row.vectors)] = row.vectors
    return vectors


def _most_words(rows: Sequence[Row]) -> int:
    return max(len(row.window.words) for row in rows)
