"""Fitting late fusion for each idiom, and measuring whether it helps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from idiom_fusion import (
    ContextualVoter,
    DistributionalVoter,
    Encoder,
    LateFusion,
    LexicalVoter,
    TopicalVoter,
)
from nonliteral.evaluation.idioms import score_idioms
from nonliteral.pipeline import Pipeline
from nonliteral.training.lessons import FEWEST, Lesson

_FOLDS = 5


@dataclass(frozen=True)
class Check:
    """How an idiom fares on its own examples, in shares from 0 to 1."""

    lesson: Lesson
    found: float  # By the spotter, with no brackets to go by.
    before: float  # The base model's accuracy.
    after: float | None  # Late fusion's, cross-validated; None with too few examples for that.


def four_voters(encoder: Encoder, seed: int) -> LateFusion:
    """Return the paper's three voters and the contextual one, fused."""
    voters = [LexicalVoter(), TopicalVoter(), DistributionalVoter(), ContextualVoter(encoder)]
    return LateFusion(voters, random_state=seed)


def check_lesson(lesson: Lesson, fusion: LateFusion, base: Pipeline, seed: int) -> Check:
    """Compare late fusion with the model that it takes over from."""
    [before] = score_idioms(base, lesson.passages)
    after = None
    if lesson.fewest > FEWEST:
        folds = StratifiedKFold(min(_FOLDS, lesson.fewest), shuffle=True, random_state=seed)
        predicted = cross_val_predict(fusion, lesson.passages, lesson.labels, cv=folds)
        after = float(np.mean(predicted == lesson.labels))
    return Check(lesson, before.found, before.accuracy_given, after)


def check_table(checks: Sequence[Check]) -> list[list[str]]:
    """Return a header, and a row for each idiom."""
    return [
        ["idiom", "figurative", "literal", "found", "base model", "fusion"],
        *(
            [
                check.lesson.idiom.name,
                *(f"{check.lesson.labels.count(reading):,}" for reading in (True, False)),
                *(
                    "-" if s is None else f"{s:.0%}"
                    for s in (check.found, check.before, check.after)
                ),
            ]
            for check in checks
        ),
    ]
