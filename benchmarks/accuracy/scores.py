"""The shipped models' test scores, with bootstrap intervals and calibration.

python benchmarks/accuracy/scores.py small large    measure these, and write the tables and the plot
python benchmarks/accuracy/scores.py                only write, from the stored scores

The scores are stored in the package, where the report's methods paragraph reads them.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import score_pages

import nonliteral.models
from figcorpus import datasets
from figcorpus.metrics import Confusion, calibration_error, reliability
from figcorpus.spelling import is_wordlike
from nonliteral.evaluation.caching import with_cache
from nonliteral.evaluation.idioms import find_marked, given_scores
from nonliteral.evaluation.metaphors import labels_from_raw_text
from nonliteral.pipeline import Pipeline

STORE = Path(nonliteral.models.__file__).with_name("scores.json")
RESAMPLES = 2000


class Scores(dict[str, Any]):
    """Each measure's value, and under "intervals" its 95% interval."""

    def add(
        self, names: dict[str, str], truth: Sequence[bool], marked: Any, groups: Sequence[Any] = ()
    ) -> None:
        """Store measures of `Confusion`. Rows of one group are drawn together."""
        owners = np.unique(groups or range(len(truth)), return_inverse=True)[1]
        counts = np.zeros((owners.max() + 1, 4), int)
        np.add.at(counts, (owners, 2 * ~np.array(marked) + ~np.array(truth)), 1)
        shares = np.full(len(counts), 1 / len(counts))
        draws = np.random.default_rng(0).multinomial(len(counts), shares, RESAMPLES) @ counts
        for name, measure in names.items():
            self[name] = round(getattr(Confusion(*counts.sum(axis=0).tolist()), measure), 4)
            values = [getattr(Confusion(*draw), measure) for draw in draws.tolist()]
            ends = np.percentile(values, [2.5, 97.5]).round(4).tolist()
            self.setdefault("intervals", {})[name] = ends

    def add_curves(self, head: str, truth: Sequence[bool], scores: Any, default: float) -> None:
        """Store a head's reliability, and what each threshold gives."""
        bins = reliability(scores, truth)
        self[f"{head}_calibration_error"] = round(calibration_error(bins), 4)
        self.setdefault("reliability", {})[head] = np.round(bins, 4).tolist()
        self[f"{head}_threshold"] = default
        rows = self.setdefault("thresholds", {})[head] = {}
        for name in score_pages.THRESHOLDS:
            marked = np.array(scores) >= (default if name == "default" else float(name))
            c = Confusion.of(zip(truth, marked.tolist(), strict=True))
            rows[name] = np.round([c.precision, c.recall, c.negative_recall], 4).tolist()


def measure_metaphors(pipeline: Pipeline, scores: Scores) -> None:
    def of_words(sentences: list[Sequence[str]]) -> np.ndarray:
        return np.concatenate([each.metaphor for each in pipeline.model.predict(sentences)])

    test, threshold = datasets.load_vua("test"), pipeline.threshold
    truth = [label for row in test for label in row.labels]
    texts = [row.text_id for row in test for _ in row.words]
    found = of_words([row.words for row in test])
    names = {f"vua_{measure}": measure for measure in ("precision", "recall", "f1")}
    scores.add(names, truth, found >= threshold, texts)
    scores.add({"vua_raw_f1": "f1"}, truth, list(labels_from_raw_text(pipeline, test)), texts)
    lower = of_words([[word.lower() for word in row.words] for row in test])
    scores.add({"vua_lower_f1": "f1"}, truth, lower >= threshold, texts)

    genres = [row.genre for row in test for _ in row.words]
    # A genre has too few texts to draw, so its sentences are drawn.
    sentences = [number for number, row in enumerate(test) for _ in row.words]
    for labels, groups in ((genres, sentences), ([t for row in test for t in row.tags], texts)):
        for part in set(labels) & set(score_pages.PARTS):
            kept = np.array(labels) == part
            subset = (
                np.array(truth)[kept],
                found[kept] >= threshold,
                np.array(groups)[kept].tolist(),
            )
            scores.add({f"vua_{part}_f1": "f1"}, *subset)
    # Marks always score 0, and would flatter the calibration.
    words = np.array([is_wordlike(word) for row in test for word in row.words])
    scores.add_curves("metaphor", np.array(truth)[words].tolist(), found[words], threshold)

    for name, targets in {
        "verbs": datasets.load_vua_verbs("test"),
        "vua20": datasets.load_vua20(),
        "mohx": datasets.load_mohx(),
        "trofi": datasets.load_trofi("human"),
    }.items():
        answers = zip(targets, pipeline.model.predict([t.words for t in targets]), strict=True)
        marked = [answer.metaphor[target.position] >= threshold for target, answer in answers]
        groups = [target.text_id for target in targets if target.text_id]
        scores.add({f"{name}_f1": "f1"}, [target.metaphor for target in targets], marked, groups)


def measure_idioms(pipeline: Pipeline, scores: Scores) -> None:
    threshold = pipeline.idiom_threshold
    for name in ("magpie", "semeval"):
        rows = getattr(datasets, f"load_{name}")("test")
        truth, idioms = [row.figurative for row in rows], [row.idiom for row in rows]
        given, finds = np.array(given_scores(pipeline, rows)), find_marked(pipeline, rows)
        scores.add({f"{name}_found": "recall"}, [True] * len(rows), list(map(bool, finds)), idioms)
        # MAGPIE's published scores give the model the idiom's words, so those are its plain names.
        suffixes = ("", "_found") if name == "magpie" else ("_given", "")
        kept = [
            (r.figurative, f.figurative, r.idiom) for r, f in zip(rows, finds, strict=True) if f
        ]
        outcomes = [(truth, given >= threshold, idioms), tuple(zip(*kept, strict=True))]
        for suffix, outcome in zip(suffixes, outcomes, strict=True):
            measures = {"accuracy": "accuracy", "literal_recall": "negative_recall"}
            scores.add({f"{name}{suffix}_{k}": v for k, v in measures.items()}, *outcome)
        if name == "magpie":
            scores.add_curves("idiom", truth, given, threshold)
            bins = reliability([find.score for find in finds if find], outcomes[1][0])
            scores["idiom_found_calibration_error"] = round(calibration_error(bins), 4)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the shipped models on the test sets.")
    parser.add_argument("models", nargs="*", help="small, large or both")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="cpu")
    given = parser.parse_args()
    for model in given.models:
        if model not in nonliteral.models.SHIPPED:
            parser.error(f"{model} is not a shipped model. Use `nonliteral evaluate` for a folder.")
        pipeline, scores = with_cache(Pipeline.load(model, device=given.device)), Scores()
        measure_metaphors(pipeline, scores)
        measure_idioms(pipeline, scores)
        stored = json.loads(STORE.read_text()) | {model: scores}
        STORE.write_text(json.dumps(stored, sort_keys=True) + "\n")
    score_pages.write(json.loads(STORE.read_text()))


if __name__ == "__main__":
    main()
