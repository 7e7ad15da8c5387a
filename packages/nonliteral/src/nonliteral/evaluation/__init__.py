"""Measuring a model on a data set or a labelled file."""

from collections.abc import Sequence
from typing import cast

from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord, load_vua_verbs
from figcorpus.datasets.files import has_data
from nonliteral.data import DataSet
from nonliteral.evaluation.idioms import IdiomScores, score_idioms, semeval_groups
from nonliteral.evaluation.metaphors import MetaphorScores, score_sentences, score_targets
from nonliteral.labelled import read_labelled
from nonliteral.pipeline import Pipeline

__all__: list[str] = []

Scores = Sequence[MetaphorScores | IdiomScores]


def evaluate(pipeline: Pipeline, source: DataSet | str) -> Scores:
    """Score a whole data set or file, and then each part of it that is usually reported."""
    if isinstance(source, str):
        labelled = read_labelled(source)
        return [
            *score_sentences(pipeline, labelled.sentences),
            *score_idioms(pipeline, labelled.passages),
        ]
    rows = source.rows()
    if rows and isinstance(rows[0], IdiomPassage):
        passages = cast("Sequence[IdiomPassage]", rows)
        groups = semeval_groups(source.split) if source.name == "semeval" else {}
        return score_idioms(pipeline, passages, groups)
    if rows and isinstance(rows[0], TargetWord):
        return [score_targets(pipeline, cast("Sequence[TargetWord]", rows), "all targets")]
    scores = score_sentences(pipeline, cast("Sequence[LabelledSentence]", rows))
    if source.name == "vua" and source.split in ("val", "test") and has_data("metaphor/vua_verb"):
        scores.insert(2, score_targets(pipeline, load_vua_verbs(source.split), "verb targets"))
    return scores
