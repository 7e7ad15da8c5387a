"""A cache of the model's scores, since evaluation asks about most sentences several times."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from nonliteral.pipeline import Pipeline
from seq_metaphor import WordScores


def with_cache(pipeline: Pipeline) -> Pipeline:
    """Return the same pipeline, with a model that caches every sentence's scores."""
    known: dict[tuple[str, ...], WordScores] = {}

    def predict(sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        keys = list(map(tuple, sentences))
        new = [words for words in dict.fromkeys(keys) if words not in known]
        known.update(zip(new, pipeline.model.predict(new), strict=True))
        return [known[words] for words in keys]

    model = copy(pipeline.model)
    model.predict = predict  # type: ignore[method-assign]
    return replace(pipeline, model=model)
