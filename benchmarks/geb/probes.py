"""Figures 3, 4 and 6: what BERT's layers hold, on VUA's train split."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import paper
from experiments import OPEN_CLASSES, sample, vua
from matplotlib.figure import Figure
from pages import NOT_RUN, save_plot, table, write_page
from scipy.stats import pearsonr
from setting import Setting
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from store import measured
from sweep import f1_by_layer, fill_layers

from seq_metaphor.analyses import mean_cosine, mean_distance, metaphor_literal_pairs
from seq_metaphor.channels import FeatureCache

_PLOTTED_WORDS = 2000


def _vectors(setting: Setting, letter: str, layer: int, rows: Sequence) -> np.ndarray:
    channel, sentences = setting.channel(letter, layer), [row.words for row in rows]
    FeatureCache().fill([channel], sentences, device=setting.device)
    return FeatureCache().read(channel, sentences)


def figure_3(setting: Setting) -> None:
    """Correlate a layer's F1 with how far it sets a word's two readings apart."""
    rows = vua("train")
    every = metaphor_literal_pairs(
        [r.words for r in rows], [r.labels for r in rows], random_state=0
    )
    pairs = sample(every, paper.PAIRS)

    def cosines() -> list[float]:
        uses = [pair.metaphor for pair in pairs] + [pair.literal for pair in pairs]
        sentences = [rows[number] for number, _ in uses]
        fill_layers(setting, sentences)
        starts = np.cumsum([0, *(len(row.words) for row in sentences[:-1])])
        words = starts + [position for _, position in uses]
        layers = (_vectors(setting, "B", layer, sentences)[words] for layer in setting.layers)
        return [mean_cosine(*np.split(vectors, 2)) for vectors in layers]

    found = measured(setting, {"probe": "cosine"}, cosines) or []
    cosine, f1 = dict(zip(setting.layers, found, strict=False)), f1_by_layer(setting, "B")
    halves = np.array_split(setting.layers, 2)
    correlations = [
        [f"Layers {half[0]} to {half[-1]}", f"{_pearson(cosine, f1, half)} ({theirs:.2f})"]
        for half, theirs in zip(halves, paper.COSINE_R.values(), strict=True)
    ]
    figure = _two_axes(setting, "F1 of B alone", f1, "Mean cosine", {"cosine": cosine})
    write_page(
        setting,
        "figure3",
        "Figure 3: the cosine probe",
        f"{setting.caption(setting.plan.sweep)} {len(every):,} word forms have both labels; "
        f"{len(pairs):,} of them, the paper's number, are drawn at random.",
        save_plot(setting, "figure3", figure, "F1 and mean cosine against the layer"),
        table(["Cosine against F1", "Pearson's r"], correlations),
    )


def figure_4(setting: Setting) -> None:
    """Project open-class words onto their first two principal components."""
    if not setting.train:  # Its points are not stored.
        return
    rows = sample(vua("train"), setting.plan.analysed_sentences)
    fill_layers(setting, rows)
    tags = np.array([tag for row in rows for tag in row.tags])
    is_open = np.isin(tags, OPEN_CLASSES)
    shown = sample(range(is_open.sum()), _PLOTTED_WORDS)
    classes, top = tags[is_open][shown], setting.layers[-1]
    layers = [n for n in (*range(1, 5), *range(9, 13), *range(21, 25)) if n <= top]
    figure = Figure(figsize=(10, 7.5), layout="constrained")
    grid, separation = figure.subplots(3, 4), []
    for axes, layer in zip(grid.flat, layers, strict=False):
        vectors = _vectors(setting, "B", layer, rows)[is_open].astype(np.float32)
        points = PCA(2, svd_solver="randomized", random_state=0).fit_transform(vectors)[shown]
        for tag in OPEN_CLASSES:
            axes.scatter(*points[classes == tag].T, s=3, linewidths=0, label=tag)
        axes.set_title(f"Layer {layer}")
        separation.append([layer, f"{silhouette_score(points, classes):.2f}"])
    handles = grid.flat[0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=4, markerscale=4)
    write_page(
        setting,
        "figure4",
        "Figure 4: word classes in BERT's layers",
        f"B: {setting.name('B')}. Fitted on the {is_open.sum():,} open-class words of "
        f"{len(rows):,} training sentences; {len(shown):,} are drawn. The silhouette is 0 where "
        "the classes overlap wholly and 1 where they lie apart. The paper gives no such figure.",
        save_plot(setting, "figure4", figure, "Two principal components at twelve layers"),
        table(["Layer", "Silhouette of the word classes"], separation),
    )


def figure_6(setting: Setting) -> None:
    """Correlate EB's F1 with the distance between its two channels."""
    size = setting.plan.analysed_sentences
    rows = sample(vua("train"), size)

    @cache
    def target() -> np.ndarray:
        fill_layers(setting, rows)
        return _vectors(setting, "E", 0, rows)

    def both(layer: int) -> list[float]:
        e, b = target(), _vectors(setting, "B", layer, rows)
        return [mean_distance(b, e, rotate=rotate) for rotate in (True, False)]

    found = {
        layer: measured(
            setting,
            {"probe": "distance", "layer": layer, "sentences": size},
            lambda n=layer: both(n),
        )
        for layer in setting.layers
    }
    distances = {
        name: {layer: pair[column] for layer, pair in found.items() if pair}
        for column, name in enumerate(paper.DISTANCE_R)
    }
    f1 = f1_by_layer(setting, "EB")
    correlations = [
        [name, f"{_pearson(distances[name], f1, setting.layers)} ({theirs:.2f})"]
        for name, theirs in paper.DISTANCE_R.items()
    ]
    figure = _two_axes(setting, "F1 of EB", f1, "Mean L2 distance to E", distances)
    write_page(
        setting,
        "figure6",
        "Figure 6: the distance between E and B",
        f"{setting.caption(setting.plan.sweep)} Distances are between the channels' raw vectors "
        f"for the {sum(len(row.words) for row in rows):,} words of {len(rows):,} "
        "training sentences.",
        save_plot(setting, "figure6", figure, "F1 and mean distance against the layer"),
        table([f"Distance against F1, over {len(f1)} layers", "Pearson's r"], correlations),
    )


def _pearson(x: dict[int, float], y: dict[int, float], layers: Sequence[int]) -> str:
    known = [(x[layer], y[layer]) for layer in layers if layer in x and layer in y]
    if len(known) < 3:
        return NOT_RUN
    result = pearsonr(*zip(*known, strict=True))
    return f"{result.statistic:.2f}, p = {result.pvalue:.2g}"


def _two_axes(
    setting: Setting, left: str, f1: dict[int, float], right: str, curves: dict[str, dict]
) -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(f1.keys(), f1.values(), "o-", label="F1")
    axes.set(xlabel="BERT layer", ylabel=left, xticks=setting.layers)
    other = axes.twinx()
    for (name, curve), style in zip(curves.items(), ("-", "--"), strict=False):
        other.plot(curve.keys(), curve.values(), style, color="tab:red", label=name)
    other.set_ylabel(right)
    figure.legend(loc="outside upper center", ncols=3)
    return figure
