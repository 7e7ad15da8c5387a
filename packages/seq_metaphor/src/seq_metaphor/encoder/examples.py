"""Labelled sentences for training the encoder tagger."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomLabel:
    """One use of an idiom: the positions of its words, and whether it is figurative."""

    idiom: str
    positions: tuple[int, ...]
    figurative: float  # True, False, or a teacher's probability


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """A sentence with labels for any of the heads. None stands for a missing label.

    A teacher's labels are probabilities, and come with its vectors (words, width) to imitate.
    """

    words: tuple[str, ...]
    metaphors: tuple[float | None, ...] | None = None
    tags: tuple[str | None, ...] | None = None
    idioms: tuple[IdiomLabel, ...] = ()
    vectors: NDArray[np.float16] | None = field(default=None, compare=False, repr=False)

    @property
    def word_labels(self) -> dict[str, Sequence[float | str | None] | None]:
        """The labels of each head that learns word by word, by its name. Idioms label spans."""
        return {"metaphor": self.metaphors, "tag": self.tags}

    def part(self, kept: Sequence[int], words: Sequence[str] | None = None) -> "Example":
        """Select the words at these positions, with their labels. `words` respells them."""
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
