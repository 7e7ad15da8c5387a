"""Late fusion (Liu and Hwa, eqs. 6 and 7)."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.model_selection import StratifiedKFold

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats, Indices
from idiom_fusion.classifier import Seed, UsageClassifier, check_count, draw_seed
from idiom_fusion.explanation import Explanation, Vote
from idiom_fusion.perceptron import averaged_perceptron, platt_slope
from idiom_fusion.usage import Usage, UsageLike
from idiom_fusion.voters import panel

# On fewer examples of a class, a sound voter often does worse than chance on the held-out rows. A
# negative weight would then give a passage the opposite label of the examples that it resembles.
_FEWEST_FOR_NEGATIVE_WEIGHTS = 16


class LateFusion(panel.NamedVoters, UsageClassifier):
    """Weighs its voters' confidence-rated votes, with weights learned for one idiom.

    Args:
        voters: By default the paper's: lexical, topical and distributional. Any classifier of
            usages with `predict_proba` or `decision_function` may be one.
        cv: How the perceptron gets votes on rows that are not among the voters' examples. A
            number of folds lets every row teach the weights and then be an example. "half" is the
            paper's way: a random half of the rows does each.
        epochs: The perceptron's passes.
        random_state: The seed, also for each voter that has none.

    Attributes:
        voters_: The fitted voters.
        weights_: Each voter's weight by name, scaled so that their sizes sum to 1. With fewer
            than 16 examples of a class, none is negative.
    """

    _FEWEST = 2

    def __init__(
        self,
        voters: Sequence[Any] | None = None,
        *,
        cv: int | str = 5,
        epochs: int = 10,
        random_state: Seed = None,
    ) -> None:
        self.voters = voters
        self.cv = cv
        self.epochs = epochs
        self.random_state = random_state

    def predict_proba(self, X: Iterable[UsageLike]) -> Floats:  # noqa: N803
        """Return P(literal) and P(figurative) for each usage. A tie gets the training shares."""
        margins = self.decision_function(X)
        figurative = np.where(margins == 0, self.figurative_share_, expit(self.slope_ * margins))
        return np.column_stack([1 - figurative, figurative])

    def explain(self, usage: UsageLike, *, nearest: int = 3) -> Explanation:
        """Return each voter's vote, confidence, weight and nearest examples. It prints well."""
        usages = self._checked([usage])
        [rated] = self._votes(usages)
        votes = tuple(
            Vote(
                voter=name,
                vote=int(np.sign(own)),
                confidence=abs(float(own)),
                weight=weight,
                nearest=voter.nearest(usages, nearest)[0] if hasattr(voter, "nearest") else (),
            )
            for (name, weight), voter, own in zip(
                self.weights_.items(), self.voters_, rated, strict=True
            )
        )
        margins = self._weigh(rated[None])
        return Explanation(usages[0], bool(self._labels(margins)[0]), float(margins[0]), votes)

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        check_count("epochs", self.epochs)
        seed = draw_seed(self.random_state)
        splits = self._splits(figurative, seed)
        voters = panel.fit_voters(self.voters, usages, figurative, seed)
        votes = np.column_stack(
            [
                np.concatenate([panel.held_out_votes(v, usages, figurative, *s) for s in splits])
                for v in voters
            ]
        )
        labels = np.concatenate([figurative[others] for _, others in splits])
        shuffled = np.random.default_rng(seed).permutation
        order = np.concatenate([shuffled(len(labels)) for _ in range(self.epochs)])
        signed = min(figurative.sum(), (~figurative).sum()) >= _FEWEST_FOR_NEGATIVE_WEIGHTS
        weights = averaged_perceptron(votes, labels, order, signed=signed)
        if not weights.any():  # No voter was of any help.
            weights += 1
        weights /= np.abs(weights).sum()
        if self.cv == "half":
            voters = [panel.narrowed(v, usages, figurative, splits[0][0]) for v in voters]
        self.voters_ = voters
        self.weights_ = dict(zip(panel.voter_names(voters), weights.tolist(), strict=True))
        self.slope_ = platt_slope(self._weigh(votes), labels)

    def _splits(self, figurative: Flags, seed: int) -> list[tuple[Indices, Indices]]:
        """Return pairs of example rows and rows to vote on, with both classes in each."""
        if self.cv != "half" and not (isinstance(self.cv, int | np.integer) and self.cv > 1):
            raise InputError(f'cv must be "half" or a number of folds from 2 up, not {self.cv!r}.')
        folds = 2 if self.cv == "half" else min(self.cv, figurative.sum(), (~figurative).sum())
        splitter = StratifiedKFold(folds, shuffle=True, random_state=seed)
        splits = list(splitter.split(figurative, figurative))
        return splits[:1] if self.cv == "half" else splits

    def _decide(self, usages: list[Usage]) -> Floats:
        return self._weigh(self._votes(usages))

    def _votes(self, usages: list[Usage]) -> Floats:
        return np.column_stack([panel.rated_votes(voter, usages) for voter in self.voters_])

    def _weigh(self, votes: Floats) -> Floats:
        """Return the sum whose sign is the label (Liu and Hwa, eq. 7)."""
        return np.asarray(votes @ list(self.weights_.values()))
