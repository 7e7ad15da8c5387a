"""Tables 3 and 5: what each feature and each channel adds, on VUA's val split."""

from statistics import fmean

import paper
from comparison import MEASURES
from experiments import OPEN_CLASSES, on_vua, scores
from pages import cell, dot_plot, save_plot, table, write_page
from setting import ON_VAL, Setting


def table_3(setting: Setting) -> None:
    """Score GEB with and without the linguistic features."""
    schedule, subsets = setting.plan.ablations, (*OPEN_CLASSES, "all")
    runs = {model: on_vua(setting, model, schedule, split="val") for model in paper.TABLE_3}
    rows = [
        [model, *(cell(scores(runs[model], s), f1) for s, f1 in zip(subsets, theirs, strict=True))]
        for model, theirs in paper.TABLE_3.items()
    ]
    panels = {
        subset: (_f1(runs, subset), [theirs[column] for theirs in paper.TABLE_3.values()])
        for column, subset in enumerate(subsets)
    }
    write_page(
        setting,
        "table3",
        "Table 3: linguistic features",
        f"{setting.caption(schedule)} B is layer {setting.layer}. {ON_VAL}",
        table(["F1", *subsets], rows),
        save_plot(setting, "table3", dot_plot(list(runs), panels), "F1 by word class"),
    )


def table_5(setting: Setting) -> None:
    """Score the seven combinations of channels by genre and by word class."""
    schedule = setting.plan.ablations
    runs = {model: on_vua(setting, model, schedule, split="val") for model in paper.COMBINATIONS}
    blocks, panels = [], {}
    for subset in ("all", *paper.TABLE_5):
        published = paper.TABLE_5.get(subset, dict.fromkeys(runs, [None] * 4))
        rows = [
            [
                model,
                *(
                    cell(scores(runs[model], subset, measure), theirs)
                    for measure, theirs in zip(MEASURES, published[model], strict=True)
                ),
            ]
            for model in runs
        ]
        blocks.append(table([subset, "P", "R", "F1", "Accuracy"], rows))
        if subset != "all":
            panels[subset] = (_f1(runs, subset), [published[model][2] for model in runs])
    write_page(
        setting,
        "table5",
        "Table 5: channels, by genre and word class",
        f"{setting.caption(schedule)} B is layer {setting.layer}. {ON_VAL}",
        save_plot(setting, "table5", dot_plot(list(runs), panels), "F1 of each combination"),
        *blocks,
    )


def _f1(runs: dict[str, list], subset: str) -> list[float | None]:
    return [(values := scores(each, subset)) and fmean(values) for each in runs.values()]
