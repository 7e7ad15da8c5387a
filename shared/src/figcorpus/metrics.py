"""Scores for yes-or-no labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

__all__: list[str] = []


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

    @property
    def accuracy(self) -> float:
        return share(self.true_positives + self.true_negatives, self.total)


def share(part: float, whole: float) -> float:
    """Divide, giving 0 for an empty whole."""
    return part / whole if whole else 0.0
