"""Scores on the development examples, to follow a run by."""

from collections.abc import Iterator, Mapping

from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.training.calibration import Trial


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
    before: Mapping[str, float], after: Mapping[str, float], trial: Trial
) -> Iterator[str]:
    """Set two models' scores on the same held-out examples side by side, as lines of text."""
    words, idioms = trial.metaphors.labels, trial.idioms.labels
    counts = [f"{len(words):,} words, of which metaphors: {words.sum():,}"] * bool(len(words))
    counts += [f"idioms: {len(idioms):,}"] * bool(len(idioms))
    yield f"Scores on the held-out part ({'; '.join(counts)}), in percent:"
    yield f"{'':26}before   after"
    for name in before:
        yield f"{name:26}{100 * before[name]:6.1f}  {100 * after[name]:6.1f}"
    if before.get("idiom accuracy") == 1:
        yield "Idiom labels that you did not change are the first model's own, and favour it."
    main = next(iter(before), None)
    if main and after[main] < before[main]:
        yield (
            f"Warning: {main} fell. On a small part that may be chance; "
            "correct more sentences before you rely on this model."
        )
