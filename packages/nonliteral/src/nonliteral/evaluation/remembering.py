"""Evaluation asks about most sentences several times, and the model need answer only once."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from nonliteral.pipeline import Pipeline
from seq_metaphor import WordScores


def remembering(pipeline: Pipeline) -> Pipeline:
    """Return the same pipeline, with a model that keeps every sentence's scores."""
    known: dict[tuple[str, ...], WordScores] = {}

    def predict(sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        keys = list(map(tuple, sentences))
        new = [words for words in dict.fromkeys(keys) if words not in known]
        known.update(zip(new, pipeline.model.predict(new), strict=True))
        return [known[words] for words in keys]

    model = copy(pipeline.model)
    model.predict = predict  # type: ignore[method-assign]
    return replace(pipeline, model=model)
