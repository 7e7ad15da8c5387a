"""Examples as windows with labels, drawn into batches."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seq_metaphor.batching import like_length_batches
from seq_metaphor.encoder.examples import Example, IdiomLabel
from seq_metaphor.encoder.pieces import PieceEncoder, Window
from seq_metaphor.encoder.recipe import Recipe

__all__: list[str] = []

UNLABELLED = -100
_BATCHES_SORTED_TOGETHER = 12


@dataclass(frozen=True, slots=True)
class Row:
    """A window with its labels, at positions that count from the window's start."""

    window: Window
    metaphors: NDArray[np.int64]
    tags: NDArray[np.int64]
    idioms: tuple[IdiomLabel, ...]

    @property
    def has_metaphor_labels(self) -> bool:
        return bool(self.metaphors.max() != UNLABELLED)


class Targets(NamedTuple):
    """The labels of a batch."""

    metaphors: NDArray[np.int64]  # (windows, words)
    tags: NDArray[np.int64]  # (windows, words)
    idiom_rows: NDArray[np.int64]  # (idioms,): the window of each
    idiom_words: NDArray[np.float32]  # (idioms, words): averages over its words
    figurative: NDArray[np.float32]  # (idioms,)


def labelled_rows(example: Example, pieces: PieceEncoder, tags: Sequence[str]) -> Iterator[Row]:
    """Yield those windows of an example that have something to teach."""
    for window in pieces.windows(example.words):
        metaphors = np.full(len(window.words), UNLABELLED)
        tag_ids = metaphors.copy()
        for position in window.kept:
            if example.metaphors and (label := example.metaphors[position]) is not None:
                metaphors[position - window.start] = label
            if example.tags and (tag := example.tags[position]) in tags:
                tag_ids[position - window.start] = tags.index(tag)
        inside = range(window.start, window.start + len(window.words))
        idioms = tuple(
            IdiomLabel(
                idiom=use.idiom,
                positions=tuple(p - window.start for p in use.positions if p in inside),
                figurative=use.figurative,
            )
            for use in example.idioms
            if use.positions[0] in window.kept
        )
        if idioms or max(metaphors.max(), tag_ids.max()) != UNLABELLED:
            yield Row(window, metaphors, tag_ids, idioms)


def draw_epoch(rows: Sequence[Row], recipe: Recipe, rng: random.Random) -> list[list[Row]]:
    """Choose an epoch's rows, and shuffle them into batches of like length."""
    chosen = []
    uses = defaultdict(list)
    for row in rows:
        if row.idioms and not row.has_metaphor_labels:
            uses[row.idioms[0].idiom, row.idioms[0].figurative].append(row)
        else:
            chosen.append(row)
    for (idiom, figurative), group in uses.items():
        # A single use with the other label is as likely a slip as a real second reading.
        is_two_sided = len(uses.get((idiom, not figurative), ())) > 1
        most = recipe.uses_of_two_sided_idiom if is_two_sided else recipe.uses_of_one_sided_idiom
        chosen += rng.sample(group, min(len(group), most))
    rng.shuffle(chosen)

    # Sorting a part at a time saves most of the padding, and still mixes short with long.
    mean_length = sum(row.window.length for row in chosen) / len(chosen)
    part_size = max(1, int(_BATCHES_SORTED_TOGETHER * recipe.batch_pieces / mean_length))
    batches = []
    for start in range(0, len(chosen), part_size):
        part = chosen[start : start + part_size]
        lengths = [row.window.length for row in part]
        for indices in like_length_batches(lengths, pieces=recipe.batch_pieces):
            batches.append([part[index] for index in indices])
    rng.shuffle(batches)
    return batches


def mask_idioms(row: Row, mask: int, rate: float, rng: random.Random) -> Window:
    """Hide some of the pieces of a row's idioms behind the encoder's mask token."""
    words = list(row.window.words)
    for position in (position for use in row.idioms for position in use.positions):
        ids = tuple(mask if rng.random() < rate else piece for piece in words[position].ids)
        words[position] = words[position]._replace(ids=ids)
    return replace(row.window, words=words)


def stack_targets(rows: Sequence[Row]) -> Targets:
    """Pad the labels of a batch into arrays."""
    width = max(len(row.metaphors) for row in rows)
    metaphors = np.full((len(rows), width), UNLABELLED, np.int64)
    tags = metaphors.copy()
    for index, row in enumerate(rows):
        metaphors[index, : len(row.metaphors)] = row.metaphors
        tags[index, : len(row.tags)] = row.tags
    uses = [(index, use) for index, row in enumerate(rows) for use in row.idioms]
    idiom_words = np.zeros((len(uses), width), np.float32)
    for index, (_, use) in enumerate(uses):
        idiom_words[index, list(use.positions)] = 1 / len(use.positions)
    owners = np.array([index for index, _ in uses], np.int64)
    figurative = np.array([use.figurative for _, use in uses], np.float32)
    return Targets(metaphors, tags, owners, idiom_words, figurative)
