"""Stored predictions as scores, beside the paper's."""

from collections.abc import Sequence

import numpy as np
import paper
from sklearn.metrics import accuracy_score, f1_score

BASELINES = ("Rajani et al.", "Peng et al.", "Sporleder and Li", "Birke and Sarkar")
BEST_OTHER, ALWAYS = "best other", "always figurative"


class Scores:
    """The results of some idioms, by idiom, system and seed."""

    def __init__(self, stored: dict[str, dict]) -> None:
        self.stored = stored
        self.idioms = list(stored)

    def has(self, system: str) -> bool:
        if system == BEST_OTHER:
            return all(map(self.has, BASELINES))
        return system == ALWAYS or all(system in each for each in self.stored.values())

    def truth(self, idiom: str) -> np.ndarray:
        return _digits(self.stored[idiom]["truth"]["labels"])

    def best_other(self, idiom: str) -> str:
        """The baseline with the highest F_fig."""
        return max(BASELINES, key=lambda system: self.of(idiom, system).mean(axis=0)[0])

    def runs(self, idiom: str, system: str) -> list[np.ndarray]:
        if system == ALWAYS:
            return [np.ones_like(self.truth(idiom))]
        system = self.best_other(idiom) if system == BEST_OTHER else system
        return [_digits(labels) for labels in self.field(idiom, system, "labels")]

    def field(self, idiom: str, system: str, key: str) -> list:
        return [run[key] for _, run in sorted(self.stored[idiom][system].items())]

    def of(self, idiom: str, system: str) -> np.ndarray:
        """Return F_fig and accuracy for each seed."""
        truth, runs = self.truth(idiom), self.runs(idiom, system)
        return np.array([[f1_score(truth, run), accuracy_score(truth, run)] for run in runs])

    def by_idiom(self, system: str) -> np.ndarray:
        """Return F_fig and accuracy for each idiom, as means over the seeds."""
        return np.array([self.of(idiom, system).mean(axis=0) for idiom in self.idioms])

    def by_seed(self, system: str) -> np.ndarray:
        """Return F_fig and accuracy for each seed that all idioms have, as means over them."""
        each = [self.of(idiom, system) for idiom in self.idioms]
        return np.mean([scores[: min(map(len, each))] for scores in each], axis=0)

    def papers(self, column: Sequence) -> np.ndarray:
        """Take these idioms' rows from a column of the paper's."""
        return np.array([column[paper.IDIOMS.index(idiom)] for idiom in self.idioms])

    def papers_scores(self, system: str) -> np.ndarray | None:
        if system not in paper.SCORES:
            return None
        return np.column_stack([self.papers(column) for column in paper.SCORES[system]])


def _digits(text: str) -> np.ndarray:
    return np.array(list(text), int)
