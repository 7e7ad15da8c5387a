"""Training one model, and counting its right and wrong labels."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache
from typing import Any

import numpy as np
from setting import Schedule, Setting, abstractness, predicted_tags
from sklearn.model_selection import StratifiedGroupKFold
from store import measured

from figcorpus.caches import cache_folder
from figcorpus.datasets import (
    LabelledSentence,
    load_mohx,
    load_trofi,
    load_vua,
    load_vua_verbs,
)
from figcorpus.metrics import Confusion
from seq_metaphor import GEBTagger
from seq_metaphor.baselines import GaoTagger, MIPTagger, SPVTagger, WuTagger
from seq_metaphor.channels import FeatureCache

FOLDS = 10
OPEN_CLASSES = ("VERB", "ADJ", "NOUN", "ADV")
BASELINES = {"Wu": WuTagger, "Gao": GaoTagger, "Mao-MIP": MIPTagger, "Mao-SPV": SPVTagger}
vua = cache(load_vua)


def tagger(setting: Setting, model: str, schedule: Schedule, seed: int, layer: int) -> Any:
    """Make a baseline by its name, or a GEB model by its features, as in "PoS+Abst+GEB" or "EB"."""
    *features, letters = {"Wu": "PoS+G"}.get(model, "GE" if model in BASELINES else model).split(
        "+"
    )
    return BASELINES.get(model, GEBTagger)(
        [setting.channel(letter, layer) for letter in letters],
        pos="PoS" in features,
        abstractness=abstractness() if "Abst" in features else None,
        epochs=schedule.epochs,
        validation_fraction=0,
        random_state=seed,
        device=setting.device,
        **({"members": schedule.members} if model == "Wu" else {}),
    )


def sample(rows: Sequence[Any], size: int | None) -> list[Any]:
    """Return the same random part each time."""
    order = np.random.default_rng(0).permutation(len(rows))
    return [rows[index] for index in sorted(order[:size])]


def xy(rows: Sequence[LabelledSentence]) -> tuple[list[Any], list[Any]]:
    """Return tagged sentences, and their labels."""
    return [list(zip(r.words, r.tags, strict=True)) for r in rows], [r.labels for r in rows]


def predict(fitted: Any, sentences: list[Any]) -> list[list[int]]:
    """Predict by way of the cache, since many runs are scored on the same sentences."""
    words = [[word for word, _ in sentence] for sentence in sentences]
    FeatureCache().fill(fitted.channels, words, device=fitted.device)
    return fitted.predict(sentences)


def on_vua(
    setting: Setting, model: str, schedule: Schedule, *, split: str, layer: int | None = None
) -> list[Any]:
    """Return each seed's counts. Only for the test split does "val" pick the epoch."""
    layer = layer if layer and "B" in model else setting.layer

    def run(seed: int) -> dict[str, Any]:
        fitted = tagger(setting, model, schedule, seed, layer)
        if schedule.sentences is None:  # Only these runs are long enough to be worth resuming.
            fitted.set_params(checkpoint=cache_folder() / "checkpoints")
        fitted.fit(
            *xy(sample(vua("train"), schedule.sentences)),
            validation=xy(vua("val")) if split == "test" else None,
        )
        return {**_counts(split, predict(fitted, xy(vua(split))[0])), **_about(fitted)}

    key = {"data": f"vua:{split}", "layer": layer, **_key(model, schedule)}
    return [
        measured(setting, {**key, "seed": seed}, lambda seed=seed: run(seed))
        for seed in range(schedule.seeds)
    ]


def _counts(split: str, predicted: list[list[int]]) -> dict[str, Any]:
    pairs, by_id = defaultdict(list), {}
    for row, labels in zip(vua(split), predicted, strict=True):
        by_id[row.text_id, row.sentence_id] = labels
        for tag, true, label in zip(row.tags, row.labels, labels, strict=True):
            for subset in ("all", row.genre, *[tag] * (tag in OPEN_CLASSES)):
                pairs[subset].append((true, bool(label)))
    pairs["verbs"] = [
        (each.metaphor, bool(by_id[each.text_id, each.sentence_id][each.position]))
        for each in (load_vua_verbs(split) if split == "test" else [])
    ]
    return {subset: astuple(Confusion.of(each)) for subset, each in pairs.items() if each}


def on_verbs(setting: Setting, model: str, schedule: Schedule, data: str) -> list[Any]:
    """Return each fold's counts on "mohx", "mohx:tuned", "trofi:human" or "trofi:cluster".

    A tenth of the training folds picks the epoch, if there are several. Copies of a sentence stay
    in one fold.
    """

    def run(fold: int) -> dict[str, Any]:
        name, _, labelling = data.partition(":")
        rows = load_trofi(labelling) if name == "trofi" else load_mohx()
        groups = [" ".join(row.words) for row in rows]
        tags = predicted_tags(name)

        def part(indices: Sequence[int], other: int | None) -> tuple[list[Any], list[Any]]:
            labels = [[other] * len(rows[index].words) for index in indices]
            for index, each in zip(indices, labels, strict=True):
                each[rows[index].position] = int(rows[index].metaphor)
            return [list(zip(rows[i].words, tags[i], strict=True)) for i in indices], labels

        splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
        labels = [row.metaphor for row in rows]
        rest, held_out = list(splitter.split(rows, labels, groups))[fold]
        rest = np.random.default_rng(fold).permutation(sample(rest, schedule.sentences))
        stopping, training = np.split(rest, [len(rest) // 10 if schedule.epochs > 1 else 0])
        fitted = tagger(setting, model, schedule, fold, setting.layer)
        other = 0  # As in the paper, the words that have no label are trained on as literal.
        if labelling == "tuned":
            other = None
            fitted.set_params(learning_rate=3e-4, batch_size=64, patience=schedule.epochs)
        validation = part(stopping, None) if len(stopping) else None
        fitted.fit(*part(training, other), validation=validation)
        predicted = zip(held_out, predict(fitted, part(held_out, None)[0]), strict=True)
        pairs = [(rows[i].metaphor, bool(each[rows[i].position])) for i, each in predicted]
        return {"all": astuple(Confusion.of(pairs)), **_about(fitted)}

    key = {"data": data, "layer": setting.layer, **_key(model, schedule)}
    return [measured(setting, {**key, "fold": f}, lambda f=f: run(f)) for f in range(FOLDS)]


def _key(model: str, schedule: Schedule) -> dict[str, Any]:
    key = {"model": model, "epochs": schedule.epochs, "sentences": schedule.sentences}
    return key | ({"members": schedule.members} if model == "Wu" else {})


def _about(fitted: Any) -> dict[str, Any]:
    stopping = [round(each["f1"], 4) for each in fitted.history_[0] if "f1" in each]
    return {"stopping_f1": stopping, "peak_mb": peak_megabytes()}


def peak_megabytes() -> int:
    """Return the most memory that this process has held."""
    if sys.platform == "win32":  # It has no module `resource`.
        import psutil

        return round(psutil.Process().memory_info().peak_wset / 1e6)
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def scores(runs: list[Any], subset: str = "all", measure: str = "f1") -> list[float] | None:
    """Return a measure for each run, in percent, or None unless all of them have been run."""
    if any(run is None for run in runs):
        return None
    return [100 * getattr(Confusion(*run[subset]), measure) for run in runs]
