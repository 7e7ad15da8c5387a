"""Scores on the development examples, to follow a run by."""

from collections.abc import Sequence

from figcorpus.metrics import Confusion
from seq_metaphor import EncoderModel
from seq_metaphor.encoder.examples import Example

__all__: list[str] = []


def development_scores(model: EncoderModel, examples: Sequence[Example]) -> dict[str, float]:
    """Score each head that the examples have labels for."""
    metaphors, tags, idioms = [], [], []
    for example, scores in zip(examples, model.predict([e.words for e in examples]), strict=True):
        for label, score in zip(example.metaphors or (), scores.metaphor, strict=False):
            if label is not None:
                metaphors.append((label, bool(score >= model.threshold)))
        tags += [a == b for a, b in zip(example.tags or (), scores.tags, strict=False) if a]
        for use in example.idioms:
            idioms.append((use.figurative, scores.figurative(use.positions) >= model.threshold))
    results = {}
    if metaphors:
        results["metaphor F1"] = Confusion.of(metaphors).f1
    if tags:
        results["part-of-speech accuracy"] = sum(tags) / len(tags)
    if idioms:
        results["idiom accuracy"] = Confusion.of(idioms).accuracy
        results["recall of literal idioms"] = Confusion.of(idioms).negative_recall
    return results
