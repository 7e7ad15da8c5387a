"""F_fig for each idiom."""

from pathlib import Path

import numpy as np
from scores import BEST_OTHER, Scores

from figcorpus import InputError

_SHOWN = {
    BEST_OTHER: ("Best baseline", "#999999", "s"),
    "late fusion": ("Late fusion", "#0072b2", "o"),
    "late fusion with small": ("With small", "#e69f00", "^"),
    "late fusion with roberta-base": ("With roberta-base", "#009e73", "D"),
}


def plot_idioms(scores: Scores, path: Path) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise InputError('The plot needs the plots extra. Run: pip install ".[plots]"') from error
    figure = Figure(figsize=(8, 6), layout="constrained")
    axes = figure.subplots()
    rows = np.arange(len(scores.idioms))
    hollow = {"marker": "o", "facecolors": "none", "edgecolors": "#0072b2"}
    theirs = scores.papers_scores("late fusion")[:, 0]
    axes.scatter(theirs, rows - 0.1, label="Late fusion in the paper", **hollow)
    for place, system in enumerate(filter(scores.has, _SHOWN)):
        label, colour, marker = _SHOWN[system]
        runs = [scores.of(idiom, system)[:, 0] for idiom in scores.idioms]
        level = rows - 0.3 + 0.2 * place
        axes.hlines(level, [min(r) for r in runs], [max(r) for r in runs], colour, linewidth=1)
        axes.scatter([r.mean() for r in runs], level, 28, colour, marker=marker, label=label)
    for row in rows[::2]:
        axes.axhspan(row - 0.5, row + 0.5, color="#f2f2f2", zorder=0)
    axes.set_yticks(rows, scores.idioms)
    axes.set(
        ylim=(len(rows) - 0.5, -0.5), xlabel="F1 of the figurative class (lines span the seeds)"
    )
    axes.set_xlim(right=1.005)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)
