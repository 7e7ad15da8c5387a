"""Words to matrices: the one conversion that training and prediction share."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seq_metaphor.abstractness import Abstractness
from seq_metaphor.channels.base import Channel, Matrix, StaticChannel
from seq_metaphor.channels.cache import FeatureCache, Halves, compute
from seq_metaphor.tagging.rows import Row

_ROWS_AT_ONCE = 8192
_FEWEST_TO_JUDGE, _LEAST_KNOWN = 50, 0.2
# Keeps a dimension that hardly varies, such as a rare tag, from being blown up.
_VARIANCE_FLOOR = 0.05


def static_position(channels: Sequence[Channel]) -> int:
    """Return the place of the channel in GloVe's role: the first static one, or else the first."""
    return next((i for i, each in enumerate(channels) if isinstance(each, StaticChannel)), 0)


@dataclass(frozen=True, kw_only=True)
class Shape:
    """What a network must know of its inputs."""

    widths: tuple[int, ...]  # The channels' own.
    static: int  # The channel that linguistic features are joined to.
    features: int  # How many there are.

    @property
    def joined_widths(self) -> list[int]:
        """Each input's width, linguistic features included."""
        return [w + self.features * (i == self.static) for i, w in enumerate(self.widths)]


@dataclass(kw_only=True, eq=False)
class Inputs:
    """Channels and linguistic features, scaled as the training words were."""

    channels: Sequence[Channel]
    tags: Sequence[str]  # Empty where part of speech is not used.
    abstractness: Mapping[str, float] | None
    standardise: bool = True
    scaling: list[Matrix] = field(default_factory=list)  # (2, width) each: mean and spread

    def __post_init__(self) -> None:
        static = static_position(self.channels)
        vectors = self.channels[static]
        self._abstractness = None
        if self.abstractness is not None:
            near = vectors if isinstance(vectors, StaticChannel) else None
            self._abstractness = Abstractness(self.abstractness, near)
        self.shape = Shape(
            widths=tuple(channel.width for channel in self.channels),
            static=static,
            features=len(self.tags) + (self.abstractness is not None),
        )

    def matrices(
        self,
        rows: Sequence[Row],
        *,
        cache: FeatureCache | None,
        device: str,
    ) -> list[Halves]:
        """Return (words, width) for each channel. The first call fixes the standardisation."""
        sentences = [row.words for row in rows]
        features = self._features(rows)
        matrices = []
        for position, channel in enumerate(self.channels):
            matrix = (cache.read if cache else compute)(channel, sentences, device=device)
            learning = position == len(self.scaling)
            if learning and isinstance(channel, StaticChannel):
                _check_known(matrix, f"words have a vector in channel {position + 1}")
            if position == self.shape.static and features:
                matrix = np.hstack([matrix, *features])  # eq. 3
            if learning:
                unchanged = np.repeat(np.array([[0], [1]], np.float32), matrix.shape[1], axis=1)
                self.scaling.append(_mean_and_spread(matrix) if self.standardise else unchanged)
            mean, spread = self.scaling[position]
            for block in _blocks(matrix):
                block[:] = ((block.astype(np.float32) - mean) / spread).clip(-1e4, 1e4)
            matrices.append(matrix)
        return matrices

    def _features(self, rows: Sequence[Row]) -> list[Halves]:
        features = []
        if self.tags:
            tags = np.array([tag for row in rows for tag in row.tags or ()], str)
            features.append(tags[:, None] == np.array(self.tags))
            _check_known(features[0], "parts of speech are among those it learned")
        if self._abstractness:
            features.append(self._abstractness([w for row in rows for w in row.words])[:, None])
        return [each.astype(np.float16) for each in features]


def _check_known(rows: NDArray[Any], what: str) -> None:
    """A file or a tag set that does not fit the text gives zeros, and no error of its own."""
    if len(rows) >= _FEWEST_TO_JUDGE and rows.any(axis=1).mean() < _LEAST_KNOWN:
        warnings.warn(f"Fewer than a fifth of the tagger's {what}.", stacklevel=2)


def _blocks(matrix: Halves) -> list[Halves]:
    return np.split(matrix, range(_ROWS_AT_ONCE, len(matrix), _ROWS_AT_ONCE))


def _mean_and_spread(matrix: Halves) -> Matrix:
    sums = np.zeros((2, matrix.shape[1]))
    for block in _blocks(matrix):
        wide = block.astype(np.float64)
        sums += [wide.sum(axis=0), np.square(wide).sum(axis=0)]
    mean = sums[0] / len(matrix)
    variance = (sums[1] / len(matrix) - mean**2).clip(min=0)
    floor = _VARIANCE_FLOOR * (np.median(variance) or variance.mean() or 1)
    return np.array([mean, np.sqrt(variance + floor)], np.float32)
