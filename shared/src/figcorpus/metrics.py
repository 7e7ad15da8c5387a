"""Scores for yes-or-no labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Confusion:
    """Counts of right and wrong labels. A share with nothing to count is 0."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Confusion":
        """Count (true label, predicted label) pairs."""
        count = Counter(pairs)
        return cls(count[True, True], count[False, True], count[True, False], count[False, False])

    @property
    def total(self) -> int:
        return (
            self.true_positives + self.false_positives + self.false_negatives + self.true_negatives
        )

    @property
    def precision(self) -> float:
        return share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def negative_recall(self) -> float:
        return share(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def f1(self) -> float:
        return share(2 * self.precision * self.recall, self.precision + self.recall)

    def where_defined(self) -> dict[str, float | None]:
        """Return precision, recall and F1, each None if it has nothing to count."""
        marked = self.true_positives + self.false_positives
        real = self.true_positives + self.false_negatives
        counts = {"precision": marked, "recall": real, "f1": marked + real}
        return {name: getattr(self, name) if count else None for name, count in counts.items()}

    @property
    def accuracy(self) -> float:
        return share(self.true_positives + self.true_negatives, self.total)

    @property
    def kappa(self) -> float | None:
        """Cohen's kappa, or None where both sides give one and the same label throughout."""
        first = self.true_positives + self.false_negatives
        second = self.true_positives + self.false_positives
        by_chance = first * (self.total - second) + second * (self.total - first)
        return 1 - self.total * self._differing / by_chance if by_chance else None

    @property
    def alpha(self) -> float | None:
        """Krippendorff's alpha for nominal labels and two coders, or None as for `kappa`."""
        values, marked = 2 * self.total, 2 * self.true_positives + self._differing
        by_chance = marked * (values - marked)
        return 1 - (values - 1) * self._differing / by_chance if by_chance else None

    @property
    def _differing(self) -> int:
        return self.false_positives + self.false_negatives


def reliability(
    scores: Iterable[float], labels: Iterable[bool], *, bins: int = 10
) -> list[tuple[int, float, float]]:
    """Sort scores into bins of equal width. Give each one's count, mean score and share of yes."""
    totals = [[0.0, 0.0, 0.0] for _ in range(bins)]
    for score, label in zip(scores, labels, strict=True):
        total = totals[min(int(score * bins), bins - 1)]
        total[:] = total[0] + 1, total[1] + score, total[2] + label
    return [(int(count), mass / count, yes / count) for count, mass, yes in totals if count]


def calibration_error(bins: Sequence[tuple[int, float, float]]) -> float:
    """Return the expected calibration error of `reliability`'s bins."""
    gaps = sum(count * abs(mean - yes) for count, mean, yes in bins)
    return share(gaps, sum(count for count, _, _ in bins))


def share(part: float, whole: float) -> float:
    """Divide, giving 0 for an empty whole."""
    return part / whole if whole else 0.0
