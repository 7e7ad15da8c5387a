"""Features that stay on the device, and batches that are only indices into them."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from seq_metaphor.batching import like_length_batches
from seq_metaphor.channels.cache import Halves
from seq_metaphor.tagging.recipes import Recipe
from seq_metaphor.tagging.rows import UNLABELLED

Places = NDArray[np.int64]  # (sentences, words): each word's row in the features, or -1
_FEWEST_WORDS, _MOST_WORDS = 128, 1024
_FEWEST_STEPS = 64
_PREDICTION_WORDS = 2048
_LENGTH_STEP = 4


class Corpus:
    """The words of some sentences, end to end."""

    def __init__(
        self,
        matrices: Sequence[Halves],
        lengths: Sequence[int],
        labels: NDArray[np.int64] | None,
        device: torch.device,
    ) -> None:
        self.device = device
        self.lengths = np.array([length for length in lengths if length], np.int64)
        self.features = [torch.from_numpy(matrix).to(device) for matrix in matrices]
        self.labels = None if labels is None else torch.from_numpy(labels).to(device)
        self._starts = np.cumsum(self.lengths) - self.lengths

    def split(self, share: float, seed: int) -> tuple["Corpus", "Corpus"]:
        """Return the rest and a random share of the sentences. Both use these same features."""
        order = np.random.default_rng(seed).permutation(len(self.lengths))
        held_out, rest = np.split(order, [int(share * len(order))])
        return self._part(rest), self._part(held_out)

    def _part(self, sentences: NDArray[np.int64]) -> "Corpus":
        part = copy.copy(self)
        part.lengths, part._starts = self.lengths[sentences], self._starts[sentences]
        return part

    def rows(self) -> NDArray[np.int64]:
        """Return each word's row in the features."""
        shifts = self._starts - (np.cumsum(self.lengths) - self.lengths)
        return np.asarray(np.arange(self.lengths.sum()) + np.repeat(shifts, self.lengths))

    def word_labels(self) -> NDArray[np.int64]:
        """Return each word's label."""
        assert self.labels is not None
        return self.labels.cpu().numpy()[self.rows()]

    def inputs(self, places: Tensor) -> tuple[list[Tensor], Tensor]:
        """Return (sentences, words, width) for each channel, and which positions are words."""
        rows = places.clamp(min=0).flatten()
        gathered = [matrix.index_select(0, rows) for matrix in self.features]
        return [each.view(*places.shape, -1).float() for each in gathered], places >= 0

    def targets(self, places: Tensor) -> Tensor:
        """Return the labels (sentences, words)."""
        assert self.labels is not None
        return torch.where(places >= 0, self.labels[places.clamp(min=0)], UNLABELLED)

    def training_batches(
        self, recipe: Recipe, random: np.random.Generator, *, few_shapes: bool = False
    ) -> list[Tensor]:
        """Return an epoch's batches. Every epoch has as many.

        With `few_shapes` they are padded to a few sizes, as each size needs a CUDA graph.
        """
        order = random.permutation(len(self.lengths))
        if recipe.batch_size:
            if recipe.fast:
                order = order[np.argsort(self.lengths[order], kind="stable")]
            groups = np.split(order, range(recipe.batch_size, len(order), recipe.batch_size))
        else:
            # Small data sets get small batches, or an epoch would have too few steps to learn in.
            words = int(np.clip(self.lengths.sum() // _FEWEST_STEPS, _FEWEST_WORDS, _MOST_WORDS))
            alike = like_length_batches(self.lengths[order].tolist(), pieces=words)
            groups = [order[group] for group in alike]
        places = [self._places(groups[index]) for index in random.permutation(len(groups))]
        return self._on_device(list(map(_rounded_up, places)) if few_shapes else places)

    def prediction_batches(self) -> list[Tensor]:
        """Return batches that cover every sentence once."""
        groups = like_length_batches(self.lengths.tolist(), pieces=_PREDICTION_WORDS)
        return self._on_device([self._places(np.array(group)) for group in groups])

    def _places(self, sentences: NDArray[np.int64]) -> Places:
        lengths = self.lengths[sentences, None]
        positions = np.arange(lengths.max())
        return np.where(positions < lengths, self._starts[sentences, None] + positions, -1)

    def _on_device(self, batches: Sequence[Places]) -> list[Tensor]:
        """Copy all of them at once, so that no step waits for the host."""
        flat = torch.from_numpy(np.concatenate([each.ravel() for each in batches])).to(self.device)
        parts = flat.split([each.size for each in batches])  # type: ignore[no-untyped-call]
        return [part.view(each.shape) for part, each in zip(parts, batches, strict=True)]


def _rounded_up(places: Places) -> Places:
    padding = [(0, -size % _LENGTH_STEP) for size in places.shape]
    return np.pad(places, padding, constant_values=-1)
