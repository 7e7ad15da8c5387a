"""The tables and the plot that `scores.py` writes into docs/results.md."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

DOCS = Path(__file__).parents[2] / "docs"
MODELS = ("small", "large")
THRESHOLDS = ("0.1", "0.2", "default", "0.7", "0.9")
PARTS = {
    **{genre: genre.capitalize() for genre in ("academic", "conversation", "fiction", "news")},
    **{"NOUN": "Nouns", "ADJ": "Adjectives", "ADV": "Adverbs", "ADP": "Adpositions"},
}
# The key, its name, and the best published figure.
ROWS = (
    ("vua_f1", "**VUA, all 50,175 tokens: F1** ¹", "79.2; 79.8 bagged"),
    ("vua_precision", "Precision", ""),
    ("vua_recall", "Recall", ""),
    ("vua_raw_f1", "F1 from raw text", ""),
    ("vua_lower_f1", "F1, lower-cased", ""),
    *((f"vua_{part}_f1", f"F1, {name.lower()}", "") for part, name in PARTS.items()),
    ("verbs_f1", "**VUA, 5,873 verb targets: F1** ¹", "78.3"),
    ("vua20_f1", "**VUA-20, 22,196 content words: F1** ¹", ""),
    ("mohx_f1", "**MOH-X: F1** ²", "85.2"),
    ("trofi_f1", "**TroFi's human labels: F1** ²", ""),
    ("magpie_accuracy", "**MAGPIE, 4,840 uses of unseen idioms: accuracy** ³", "95.4"),
    ("magpie_literal_recall", "Recall of literal uses", ""),
    ("magpie_found", "In plain text: found", ""),
    ("magpie_found_accuracy", "Of those, labelled right", ""),
    ("magpie_found_literal_recall", "Of those, recall of literal uses", ""),
    ("semeval_found", "**SemEval-2013, 1,110 uses in plain text: found** ⁴", ""),
    ("semeval_accuracy", "Of those, labelled right", "91.1"),
    ("semeval_literal_recall", "Of those, recall of literal uses", ""),
    ("semeval_given_accuracy", "Accuracy with the idiom's words given", ""),
    ("metaphor_calibration_error", "**Expected calibration error**: metaphors, VUA's words", ""),
    ("idiom_calibration_error", "Idioms, MAGPIE, words given", ""),
    ("idiom_found_calibration_error", "Idioms, MAGPIE, as found in plain text", ""),
)

Stored = dict[str, dict[str, Any]]


def write(stored: Stored) -> None:
    """Replace the marked parts of the page, and the plot."""
    scores = [[name, *(_cell(stored[m], key) for m in MODELS), best] for key, name, best in ROWS]
    page = (DOCS / "results.md").read_text(encoding="utf-8")
    for name, table in {
        "scores": _table(["Measure", *(f"`{m}`" for m in MODELS), "Best published"], scores),
        "thresholds": _thresholds(stored),
    }.items():
        marked = rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
        page, count = re.subn(marked, f"{table}\n", page, count=1)
        assert count == 1, f"docs/results.md has lost the marks around its {name}"
        print(table)
    (DOCS / "results.md").write_text(page, encoding="utf-8")
    _plot(stored).savefig(DOCS / "images/reliability.png", dpi=100)


def _cell(scores: dict[str, Any], key: str) -> str:
    if key not in scores["intervals"]:
        return f"{scores[key]:.3f}"
    low, high = scores["intervals"][key]
    return f"{100 * scores[key]:.1f} ({100 * low:.1f}–{100 * high:.1f})"


def _thresholds(stored: Stored) -> str:
    rows = []
    for model in MODELS:
        scores = stored[model]
        own = f"its own: {scores['metaphor_threshold']} and {scores['idiom_threshold']}"
        for name in THRESHOLDS:
            words, idioms = (scores["thresholds"][head][name] for head in ("metaphor", "idiom"))
            figures = (f"{100 * value:.1f}" for value in (*words[:2], *idioms))
            rows.append([f"`{model}`", own if name == "default" else name, *figures])
    header = ["Model", "Threshold", "Metaphors: precision", "Recall"]
    return _table(
        [*header, "Figurative idioms: precision", "Recall", "Literal idioms: recall"], rows
    )


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _plot(stored: Stored) -> Figure:
    figure = Figure(figsize=(8, 3.9), layout="constrained")
    titles = {"metaphor": "Metaphors (VUA test)", "idiom": "Idioms (MAGPIE's unseen idioms)"}
    for axes, (head, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        axes.plot([0, 1], [0, 1], ":", color="grey")
        for model, marker in zip(MODELS, "os", strict=True):
            _, scores, shares = zip(*stored[model]["reliability"][head], strict=True)
            axes.plot(scores, shares, marker=marker, label=model)
        axes.set(title=title, xlabel="Mean score in a bin", ylabel="Share that is figurative")
        axes.legend()
    return figure
