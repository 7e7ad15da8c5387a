"""Early fusion: one vote, on the voters' representations side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Vectors, unit_rows
from idiom_fusion.classifier import Seed
from idiom_fusion.usage import Usage
from idiom_fusion.voters import panel
from idiom_fusion.voters.voter import Voter


class EarlyFusion(panel.NamedVoters, Voter):
    """Scales each representation to length 1, joins them, and votes by mean cosine.

    Args:
        voters: By default the paper's three. Only their `transform` is used.
        random_state: The seed for each voter that has none.

    Attributes:
        voters_: The fitted voters.
    """

    _SIGNED = True

    def __init__(self, voters: Sequence[Any] | None = None, *, random_state: Seed = None) -> None:
        self.voters = voters
        self.random_state = random_state

    def _learn(self, usages: list[Usage], figurative: Flags) -> None:
        voters = panel.fit_voters(self.voters, usages, figurative, self.random_state)
        for voter in voters:
            if not hasattr(voter, "transform"):
                raise InputError(
                    f"{type(voter).__name__} has no transform, and so no representation to join. "
                    "Use it in LateFusion."
                )
        self.voters_ = voters

    def _represent(self, usages: list[Usage]) -> Vectors:
        parts = [csr_array(voter.transform(usages), dtype=np.float64) for voter in self.voters_]
        return hstack([unit_rows(part) for part in parts], "csr")
