"""Tables 1 and 4, which describe the data and train nothing."""

from collections import Counter

import numpy as np
import paper
from experiments import OPEN_CLASSES, vua
from matplotlib.figure import Figure
from pages import cell, save_plot, table, write_page
from setting import Setting, abstractness

from figcorpus.datasets import load_mohx, load_trofi, load_vua, load_vua_verbs
from seq_metaphor.abstractness import Abstractness


def table_1(setting: Setting) -> None:
    """Count each data set's targets and metaphors."""
    splits = {
        s: [r.labels for r in load_vua(s, unannotated=True)] for s in ("train", "val", "test")
    }
    verbs: dict[tuple[str, str], list[bool]] = {(r.text_id, r.sentence_id): [] for r in vua("test")}
    for target in load_vua_verbs("test"):
        verbs[target.text_id, target.sentence_id].append(target.metaphor)
    labels = {
        "VUA, all": [each for split in splits.values() for each in split],
        **{f"VUA, {name}": each for name, each in splits.items()},
        **{f"VUA, {s}, as trained on here": [r.labels for r in vua(s)] for s in ("train", "val")},
        "VUA verbs, test": list(verbs.values()),
        "MOH-X": [[row.metaphor] for row in load_mohx()],
        **{
            f"TroFi, {k} labels": [[r.metaphor] for r in load_trofi(k)]
            for k in ("human", "cluster")
        },
    }
    rows = []
    for name, sentences in labels.items():
        count = Counter(label for each in sentences for label in each)
        ours = (
            f"{count.total():,}",
            f"{100 * count[True] / count.total():.1f}",
            f"{len(sentences):,}",
            f"{count[True] / sum(map(any, sentences)):.1f}",
        )
        theirs = [f" ({each})" for each in paper.TABLE_1.get(name, ())] or [""] * 4
        rows.append([name, *map(str.__add__, ours, theirs)])
    header = ["Data", "Targets", "% metaphors", "Sentences", "Metaphors in a sentence with any"]
    note = "Every run here leaves out the stretch of VUA that was never annotated."
    write_page(setting, "table1", "Table 1: the data", table(header, rows), note)


def table_4(setting: Setting) -> None:
    """Describe the abstractness of metaphors and of literals."""
    rows = vua("train")
    values = Abstractness(abstractness(), setting.channel("G"))([w for r in rows for w in r.words])
    tags = np.array([tag for row in rows for tag in row.tags])
    labels = np.array([label for row in rows for label in row.labels])
    groups = {
        f"{name}, {kind}": values[chosen & (labels == (kind == "metaphor"))]
        for name, chosen in [*((tag, tags == tag) for tag in OPEN_CLASSES), ("all", True)]
        for kind in ("metaphor", "literal")
    }
    lines = [
        [
            name,
            *(
                cell([ours], theirs[index], digits=2)
                for ours, theirs in zip(
                    [group.mean(), group.std(), *np.percentile(group, [25, 50, 75])],
                    paper.TABLE_4.values(),
                    strict=True,
                )
            ),
        ]
        for index, (name, group) in enumerate(groups.items())
    ]
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.boxplot(groups.values(), tick_labels=groups, orientation="horizontal", showfliers=False)
    axes.set(xlabel="Abstractness")
    axes.invert_yaxis()
    write_page(
        setting,
        "table4",
        "Table 4: abstractness of metaphors and literals",
        "The words of VUA's train split. The scores are Brysbaert's concreteness, reversed and "
        "scaled, where the paper has Rabinovich's list: compare the differences, not the levels. "
        f"Gaps are filled by eq. 9 over G ({setting.name('G')}).",
        table(["Words", *paper.TABLE_4], lines),
        save_plot(setting, "table4", figure, "Abstractness by word class"),
    )
