"""What the tagger learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomLabel:
    """One use of an idiom: the positions of its words, and how it is meant."""

    idiom: str
    positions: tuple[int, ...]
    figurative: float  # True, False, or a teacher's probability


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """A sentence with labels for any of the three heads. None stands for a missing label.

    A teacher's labels are probabilities, and come with its vectors (words, width) to imitate.
    """

    words: tuple[str, ...]
    metaphors: tuple[float | None, ...] | None = None
    tags: tuple[str | None, ...] | None = None
    idioms: tuple[IdiomLabel, ...] = ()
    vectors: NDArray[np.float16] | None = field(default=None, compare=False, repr=False)

    def part(self, kept: Sequence[int], words: Sequence[str] | None = None) -> "Example":
        """Keep the words at these positions, or others in their place, with their labels."""
        places = {position: place for place, position in enumerate(kept)}
        return Example(
            words=tuple(words or (self.words[position] for position in kept)),
            metaphors=self.metaphors and tuple(self.metaphors[position] for position in kept),
            tags=self.tags and tuple(self.tags[position] for position in kept),
            idioms=tuple(
                replace(use, positions=positions)
                for use in self.idioms
                if (positions := tuple(places[p] for p in use.positions if p in places))
            ),
            vectors=None if self.vectors is None else self.vectors[list(kept)],
        )
