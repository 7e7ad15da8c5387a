"""Weights for the voters' rated votes (Liu and Hwa, eq. 7), and probabilities from their sum."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize_scalar

from idiom_fusion.arrays import Flags, Floats

_STEEPEST = 50.0


def averaged_perceptron(
    votes: Floats, figurative: Flags, order: Iterable[int], *, signed: bool = True
) -> Floats:
    """Return the mean of the weights after each step (Collins, 2002). There is no bias.

    Args:
        votes: (usages, voters): each vote times its confidence.
        order: The rows to visit, over all epochs.
        signed: Whether a step may take a weight below 0.
    """
    towards = np.where(figurative[:, None], votes, -votes)
    weights, total, steps = np.zeros(votes.shape[1]), np.zeros(votes.shape[1]), 0
    for row in order:
        if towards[row] @ weights <= 0:
            weights = np.maximum(weights + towards[row], -np.inf if signed else 0)
        total += weights
        steps += 1
    return total / steps


def platt_slope(margins: Floats, figurative: Flags) -> float:
    """Return the `a` for which 1 / (1 + exp(-a margin)) best fits the labels (Platt, 1999).

    With no intercept, a probability above a half always goes with a positive margin. Platt's
    softened targets keep a few easy examples from making the model certain.
    """
    positives, negatives = figurative.sum(), (~figurative).sum()
    targets = np.where(figurative, (positives + 1) / (positives + 2), 1 / (negatives + 2))

    def loss(slope: float) -> float:
        return float(np.sum(np.logaddexp(0, slope * margins) - targets * slope * margins))

    return float(minimize_scalar(loss, bounds=(1 / _STEEPEST, _STEEPEST), method="bounded").x)
