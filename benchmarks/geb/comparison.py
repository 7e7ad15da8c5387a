"""Table 2: GEB against the baselines."""

from dataclasses import replace
from statistics import fmean, stdev
from typing import Any

import paper
from experiments import BASELINES, FOLDS, on_verbs, on_vua, scores
from pages import cell, dot_plot, save_plot, table, write_page
from scipy.stats import ttest_ind, ttest_rel
from setting import Schedule, Setting

MODELS = (*BASELINES, "GEB", "PoS+Abst+GEB")
MEASURES = ("precision", "recall", "f1", "accuracy")
TITLES = {
    "vua": "VUA, all words",
    "verbs": "VUA, verbs",
    "mohx": "MOH-X",
    "trofi:human": "TroFi, human labels",
    "trofi:cluster": "TroFi, cluster labels",
}


def runs_of(setting: Setting, data: str, model: str) -> list[Any]:
    """Return a result for each seed or fold."""
    plan = setting.plan
    if setting.only and {"verbs": "vua"}.get(data, data).partition(":")[0] not in setting.only:
        setting = replace(setting, train=False)
    if data in ("vua", "verbs"):
        return on_vua(setting, model, plan.vua, split="test")
    if data != "mohx" and model not in (plan.trofi_models or MODELS):
        return [None]
    return on_verbs(setting, model, plan.mohx if data == "mohx" else plan.trofi, data)


def table_2(setting: Setting) -> None:
    """Score six models on five test sets."""
    blocks, panels = [], {}
    for data, title in TITLES.items():
        subset = "verbs" if data == "verbs" else "all"
        runs = {model: runs_of(setting, data, model) for model in reversed(MODELS)}
        f1 = {model: scores(runs[model], subset) for model in MODELS}
        best = max((m for m in BASELINES if f1[m]), key=lambda m: fmean(f1[m]), default=None)
        published = {m: paper.TABLE_2.get(data, {}).get(m, [None] * 4) for m in MODELS}
        rows = [
            [
                model,
                *(
                    cell(scores(runs[model], subset, measure), theirs)
                    for measure, theirs in zip(MEASURES, published[model], strict=True)
                ),
                f"{stdev(f1[model]):.1f}" if len(f1[model] or ()) > 1 else "",
                _p_value(f1[model], f1[best], data) if best and model not in BASELINES else "",
            ]
            for model in MODELS
        ]
        header = [
            "Model",
            "P",
            "R",
            "F1",
            "Accuracy",
            "SD of F1",
            f"p against {best or 'the best'}",
        ]
        blocks += [f"## {title}", _method(setting, data), table(header, rows)]
        if data == "mohx":
            blocks.append(_tuned_on_mohx(setting))
        panels[title] = (
            [f1[m] and fmean(f1[m]) for m in MODELS],
            [published[m][2] for m in MODELS],
        )
    plot = save_plot(setting, "table2", dot_plot(MODELS, panels), "F1 of each model")
    channels = (
        f"{setting.caption()} B is layer {setting.layer}. Wu et al.'s model reads G and parts of "
        "speech, and the other baselines G and E. All train by the fast recipe. The paper's VUA "
        "figures for Wu et al. count content words only."
    )
    write_page(setting, "table2", "Table 2: GEB against the baselines", channels, plot, *blocks)


def _tuned_on_mohx(setting: Setting) -> str:
    if setting.only and "mohx" not in setting.only:
        setting = replace(setting, train=False)
    f1 = scores(on_verbs(setting, MODELS[-1], Schedule(epochs=10), "mohx:tuned"), "all")
    return (
        f"With a recipe tuned for so few sentences, {MODELS[-1]}'s F1 is {cell(f1)}: a loss on the "
        "verb alone, a tenth of the learning rate, batches of 64 and 10 epochs. It was the best of "
        "nine tried inside the first fold's training sentences, which the other folds test on."
    )


def _p_value(ours: list[float] | None, theirs: list[float], data: str) -> str:
    if len(ours or ()) < 2:
        return ""
    test = ttest_ind if data in ("vua", "verbs") else ttest_rel
    return f"{test(ours, theirs).pvalue:.2g}"


def _method(setting: Setting, data: str) -> str:
    plan = setting.plan
    schedule = {"vua": plan.vua, "verbs": plan.vua, "mohx": plan.mohx}.get(data, plan.trofi)
    notes = [f"Schedule: {schedule}."]
    if data in ("vua", "verbs"):
        notes.append(
            f"Means over seeds, with a two-tailed t-test of {schedule.seeds} against "
            f"{schedule.seeds}. VUA's val split picks the epoch."
        )
    else:
        notes.append(
            f"Means over {FOLDS} folds, with a paired two-tailed t-test, which is optimistic "
            "since folds share training sentences."
        )
        if schedule.epochs > 1:
            notes.append("A tenth of each fold's training sentences picks the epoch.")
    if "Wu" in (plan.trofi_models or MODELS) or schedule is not plan.trofi:
        notes.append(f"Wu et al.'s ensemble has {schedule.members} members.")
    return " ".join(notes)
