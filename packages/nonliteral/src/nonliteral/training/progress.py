"""Scores on the development examples, to follow a run by."""

from collections.abc import Iterator, Mapping

from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.training.calibration import Trial

__all__: list[str] = []


def development_scores(trial: Trial, config: TaggerConfig) -> dict[str, float]:
    """Score each head that the examples had labels for."""
    results = {}
    if len(trial.metaphors.labels):
        results["metaphor F1"] = trial.metaphors.at(config.threshold).f1
    if trial.tags:
        results["part-of-speech accuracy"] = sum(trial.tags) / len(trial.tags)
    if len(trial.idioms.labels):
        counts = trial.idioms.at(config.idiom_threshold)
        results["idiom accuracy"] = counts.accuracy
        if not trial.idioms.labels.all():
            results["recall of literal idioms"] = counts.negative_recall
    return results


def comparison(
    before: Mapping[str, float], after: Mapping[str, float], count: int
) -> Iterator[str]:
    """Set two models' scores side by side, as lines of text."""
    yield f"On {count:,} held-out {'sentence' if count == 1 else 'sentences'}, in percent:"
    yield f"{'':26}before   after"
    for name in before:
        yield f"{name:26}{100 * before[name]:6.1f}  {100 * after[name]:6.1f}"
