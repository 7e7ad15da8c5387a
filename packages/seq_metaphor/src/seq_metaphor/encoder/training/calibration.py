"""Turning the heads' scores into probabilities, and choosing thresholds, on development data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from figcorpus.metrics import Confusion
from seq_metaphor.encoder.examples import Example
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.model import EncoderModel, open_stored

_FEWEST = 30  # Of each label. With fewer, a head is left as it is.
_THRESHOLDS = np.arange(10, 91) / 100
_SMOOTHED_OVER = 21


@dataclass(frozen=True)
class Answers:
    """A head's scores, and the true labels."""

    scores: NDArray[np.float64]
    labels: NDArray[np.bool_]

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> "Answers":
        """Collect (score, label) pairs. A label may be a probability."""
        scores, labels = np.array(pairs, float).reshape(-1, 2).T
        return cls(scores, labels >= 0.5)

    def at(self, threshold: float) -> Confusion:
        """Count the right and wrong labels that a threshold gives."""
        marked, real = self.scores >= threshold, self.labels
        cells = (marked & real, marked & ~real, ~marked & real, ~marked & ~real)
        return Confusion(*(int(cell.sum()) for cell in cells))


@dataclass(frozen=True)
class Trial:
    """A model's predictions on labelled examples, beside the true labels."""

    metaphors: Answers
    idioms: Answers
    tags: Sequence[bool]  # Whether each was right.

    @classmethod
    def of(cls, model: EncoderModel, examples: Sequence[Example]) -> "Trial":
        """Run a model on the examples."""
        metaphors, idioms, tags = [], [], []
        for example, got in zip(examples, model.predict([e.words for e in examples]), strict=True):
            pairs = zip(got.metaphor, example.metaphors or (), strict=False)
            metaphors += [(score, label) for score, label in pairs if label is not None]
            idioms += [(got.figurative(use.positions), use.figurative) for use in example.idioms]
            tags += [a == b for a, b in zip(example.tags or (), got.tags, strict=False) if a]
        return cls(metaphors=Answers.of(metaphors), idioms=Answers.of(idioms), tags=tags)


def calibrated(stored: StoredTagger, examples: Sequence[Example]) -> tuple[StoredTagger, Trial]:
    """Fit Platt's scaling into each head's last layer. Return the model and its trial."""
    trial = Trial.of(open_stored(stored, "cpu"), examples)
    arrays, config = dict(stored.arrays), stored.config
    last_layers = {head.name: head.output_layer for head in config.heads}

    def rescale(head: str, answers: Answers) -> Answers | None:
        if min(answers.labels.sum(), (~answers.labels).sum()) < _FEWEST:
            return None
        logits = logit(answers.scores.clip(1e-9, 1 - 1e-9))
        fitted = LogisticRegression().fit(logits[:, None], answers.labels)
        slope, shift = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
        if slope <= 0:  # The head has learned nothing.
            return None
        weight, bias = f"{last_layers[head]}.weight", f"{last_layers[head]}.bias"
        arrays[weight] = arrays[weight].astype(np.float32) * slope
        arrays[bias] = arrays[bias].astype(np.float32) * slope + shift
        return Answers(expit(slope * logits + shift), answers.labels)

    if metaphors := rescale("metaphor", trial.metaphors):
        trial = replace(trial, metaphors=metaphors)
        config = replace(config, threshold=_best_threshold(metaphors, lambda counts: counts.f1))
    if idioms := rescale("idiom", trial.idioms):
        trial = replace(trial, idioms=idioms)
        config = replace(config, idiom_threshold=_best_threshold(idioms, _both_readings))
    return replace(stored, config=config, arrays=arrays), trial


def _both_readings(counts: Confusion) -> float:
    """Add balanced accuracy to accuracy, which alone would favour the commoner reading."""
    return counts.accuracy + (counts.recall + counts.negative_recall) / 2


def _best_threshold(answers: Answers, measure: Callable[[Confusion], float]) -> float:
    """Return the threshold that maximises a measure, smoothed because its raw peak is noisy."""
    curve = [measure(answers.at(threshold)) for threshold in _THRESHOLDS]
    smooth = np.convolve(curve, np.ones(_SMOOTHED_OVER), "valid")
    return float(_THRESHOLDS[smooth.argmax() + _SMOOTHED_OVER // 2])
