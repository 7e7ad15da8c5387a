"""Measuring a model on a data set or a labelled file."""

from collections.abc import Callable, Sequence
from typing import cast

from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord, load_vua_verbs
from figcorpus.datasets.files import has_data
from nonliteral.datasets.labelled import read_labelled
from nonliteral.datasets.named import DataSet
from nonliteral.evaluation.caching import with_cache
from nonliteral.evaluation.idioms import IdiomScores, score_idioms, semeval_groups
from nonliteral.evaluation.metaphors import MetaphorScores, score_sentences, score_targets
from nonliteral.pipeline import Pipeline

Scores = Sequence[MetaphorScores | IdiomScores]


def evaluate(pipeline: Pipeline, source: DataSet | str, warn: Callable[[str], None]) -> Scores:
    """Score a whole data set or file, and then each part of it that is usually reported."""
    pipeline = with_cache(pipeline)
    if isinstance(source, str):
        labelled = read_labelled(source)
        if unchecked := labelled.unchecked:
            warn(f"Warning: {unchecked:,} sentences of {source} are unchecked, and are left out.")
        _check_unseen(pipeline, source, labelled.passages, warn)
        rests = [labelled.targets] if labelled.targets else []
        return [
            *score_sentences(pipeline, labelled.sentences),
            *(
                score_targets(pipeline, rest, "words of partly labelled sentences")
                for rest in rests
            ),
            *score_idioms(pipeline, labelled.passages),
        ]
    rows = source.rows()
    if rows and isinstance(rows[0], IdiomPassage):
        passages = cast("Sequence[IdiomPassage]", rows)
        _check_unseen(pipeline, source, passages, warn)
        groups = semeval_groups(source.split) if source.name == "semeval" else {}
        return score_idioms(pipeline, passages, groups)
    if rows and isinstance(rows[0], TargetWord):
        return [score_targets(pipeline, cast("Sequence[TargetWord]", rows), "all targets")]
    scores = score_sentences(pipeline, cast("Sequence[LabelledSentence]", rows))
    if source.name == "vua" and source.split in ("val", "test") and has_data("metaphor/vua_verb"):
        scores.insert(2, score_targets(pipeline, load_vua_verbs(source.split), "verb targets"))
    return scores


def _check_unseen(
    pipeline: Pipeline,
    source: DataSet | str,
    passages: Sequence[IdiomPassage],
    warn: Callable[[str], None],
) -> None:
    if seen := pipeline.model.count_learned(passage.text for passage in passages):
        warn(
            f"Warning: the model learned from {seen:,} of the {len(passages):,} passages in "
            f"{source}, so these scores run high."
        )
