"""The classifiers on top of the encoder, and where each one's logits and weights are found.

`TaggerConfig.heads` declares a model's heads. Everything else refers to them by name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Head:
    """A two-layer classifier of words. Its name is the prefix of its weights' names."""

    name: str
    classes: tuple[str, ...] = ()  # Without classes it is binary, and has one logit.

    @property
    def width(self) -> int:
        """The number of logits for each word."""
        return len(self.classes) or 1

    @property
    def output_layer(self) -> str:
        """The last linear layer's name among the weights."""
        return f"{self.name}.2"


def split_logits(logits: NDArray[Any], heads: Sequence[Head]) -> dict[str, NDArray[Any]]:
    """Split a runtime's logits into views by name: (words, classes), or (words,) if binary."""
    starts = accumulate((head.width for head in heads), initial=0)
    return {
        head.name: logits[:, start : start + head.width] if head.classes else logits[:, start]
        for head, start in zip(heads, starts, strict=False)
    }
