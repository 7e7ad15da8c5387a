"""Training schedules."""

import math
from dataclasses import dataclass

_WARM_UP = 0.06
_SHARED_FAN_IN = 128


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How a network is trained.

    The fast recipe batches sentences of like length, and uses bfloat16 where the hardware has it.
    A reference recipe has random batches of a fixed size, float32, and torch's plain layers.
    """

    fast: bool
    optimiser: str  # "adam" or "sgd"
    learning_rate: float
    epochs: int
    batch_size: int | None  # In sentences. None sizes batches in words, to suit the data.
    metaphor_weight: float = 2.0
    halved_after: int | None = None  # The epochs at the full rate.

    def rate_share(self, step: int, *, steps_an_epoch: int) -> float:
        """Return the share of the learning rate at a step, counted from 0."""
        if self.fast:
            progress = (step + 0.5) / (self.epochs * steps_an_epoch)
            return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        halved = self.halved_after is not None and step >= self.halved_after * steps_an_epoch
        return 0.5 if halved else 1.0

    def layer_share(self, fan_in: int) -> float:
        """Return a matrix's share of the learning rate.

        Adam moves every weight about as far, so a wide layer's output would move much further
        than a narrow one's. Evening that out lets one rate serve channels of any width.
        """
        return min(1.0, math.sqrt(_SHARED_FAN_IN / fan_in)) if self.fast else 1.0


FAST = Recipe(fast=True, optimiser="adam", learning_rate=3e-3, epochs=5, batch_size=None)
# The GEB paper gives the optimiser and the rate. The rest is from its authors' earlier code.
MAO = Recipe(
    fast=False, optimiser="sgd", learning_rate=0.2, epochs=38, batch_size=2, halved_after=29
)
GAO = Recipe(
    fast=False, optimiser="adam", learning_rate=0.005, epochs=15, batch_size=64, metaphor_weight=1.0
)
