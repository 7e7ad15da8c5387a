"""The paper's Tables 1 to 5 in Markdown, with its figures in brackets beside ours."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import paper
from scipy.stats import pearsonr
from scores import ALWAYS, BASELINES, BEST_OTHER, Scores
from systems import PAPERS_THREE, SYSTEMS

from figcorpus.datasets.files import has_data
from idiom_fusion import chi_squared
from nonliteral.evaluation.idioms import semeval_groups

_INTRODUCTION = """\
# Liu and Hwa's tables

Written by `run.py`; [the results page](../../../docs/idiom-fusion-results.md) gives the method.
Scores are F_fig / accuracy, as means over the seeds. The paper's figures are in brackets.
"""
_BY_IDIOM = {
    "Table 1: the baselines": BASELINES,
    "Table 2: context alone": ("Rajani et al., context only", "Peng et al., context only"),
    "Table 3: voters and fusion": (BEST_OTHER, *PAPERS_THREE, "early fusion", "late fusion"),
    "Beyond the paper": [name for name in SYSTEMS if "late fusion" in name][1:],
}


def write_tables(scores: Scores) -> str:
    """Return every table that the stored results are enough for."""
    parts = [_INTRODUCTION, _table("Means over the idioms", _means(scores))]
    for title, systems in _BY_IDIOM.items():
        parts.append(_table(title, _by_idiom(scores, list(filter(scores.has, systems)))))
    if scores.has("late fusion") and scores.has(BEST_OTHER):
        parts.append(_table("χ²: late fusion's accuracy against the best other's", _tests(scores)))
    if scores.has("late fusion") and scores.has("late fusion with small"):
        parts.append(_table("Learned weights", _weights(scores)))
    if scores.has("late fusion with small") and has_data("idioms/magpie_dankers"):
        parts.append(_table("Late fusion with small, by what small saw in MAGPIE", _seen(scores)))
    if scores.has("measures"):
        parts.append(_table("Table 4: context diversity, in topics", _diversity(scores)))
        parts.append(_table("Table 5: analyzability", _analyzability(scores)))
        if len(scores.idioms) > 2:
            parts.append(_table("Pearson's r with F_fig", _correlations(scores)))
    return "\n".join(parts)


def _table(title: str, rows: Iterable[Sequence[str]]) -> str:
    header, *body = rows
    lines = ["| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *body)]
    return "\n".join([f"## {title}", "", *lines, ""])


def _figures(values: Iterable[float], decimals: int = 2) -> str:
    return " / ".join(
        f"{value:.{decimals}f}".replace("0.", ".", int(abs(value) < 1)) for value in values
    )


def _beside(ours: Iterable[float], theirs: Iterable[float] | None) -> str:
    return _figures(ours) + ("" if theirs is None else f" ({_figures(theirs)})")


def _means(scores: Scores) -> Iterator[list[str]]:
    yield ["System", "Ours", "Deviation over seeds", "F_fig's deviation over idioms", "Paper"]
    for system in filter(scores.has, (ALWAYS, *SYSTEMS)):
        seeds, theirs = scores.by_seed(system), scores.papers_scores(system)
        idioms = scores.by_idiom(system)[:, :1]
        yield [
            system,
            _figures(seeds.mean(axis=0), 3),
            *(_figures(s.std(axis=0, ddof=1), 3) if len(s) > 1 else "" for s in (seeds, idioms)),
            "" if theirs is None else _figures(theirs.mean(axis=0), 3),
        ]


def _by_idiom(scores: Scores, systems: Sequence[str]) -> Iterator[list[str]]:
    yield ["Idiom", *systems]
    columns = [(scores.by_idiom(system), scores.papers_scores(system)) for system in systems]
    for row, idiom in enumerate(scores.idioms):
        yield [idiom, *(_beside(a[row], None if b is None else b[row]) for a, b in columns)]


def _tests(scores: Scores) -> Iterator[list[str]]:
    yield ["Idiom", "Best other", "χ², first seed", "p", "Significant at .05"]
    for idiom in scores.idioms:
        truth = scores.truth(idiom)
        ours, other = (scores.runs(idiom, system)[0] for system in ("late fusion", BEST_OTHER))
        statistic, p = chi_squared(truth, ours, other)
        side = "better" if (ours == truth).sum() > (other == truth).sum() else "worse"
        verdict = (
            f"{side if p < 0.05 else 'no'} ({'better' if idiom in paper.SIGNIFICANT else 'no'})"
        )
        yield [idiom, scores.best_other(idiom), _figures([statistic]), _figures([p], 3), verdict]


def _weights(scores: Scores) -> Iterator[list[str]]:
    yield ["Idiom", "Lexical / topical / distributional", "With small: those, then contextual"]
    for idiom in scores.idioms:
        three, four = (
            np.mean(scores.field(idiom, system, "weights"), axis=0)
            for system in ("late fusion", "late fusion with small")
        )
        yield [idiom, _beside(three, paper.WEIGHTS.get(idiom)), _figures(four)]


def _seen(scores: Scores) -> Iterator[list[str]]:
    yield ["Group", "Idioms", "With small", "With roberta-base"]
    groups = semeval_groups("all")
    for group in ("in MAGPIE's training rows", "not in them"):
        part = Scores({i: runs for i, runs in scores.stored.items() if i in groups[group]})
        if part.idioms:
            systems = ("late fusion with small", "late fusion with roberta-base")
            means = (part.by_idiom(s).mean(axis=0) if part.has(s) else () for s in systems)
            yield [group, ", ".join(part.idioms), *(_figures(each, 3) for each in means)]


def _measure(scores: Scores, key: str) -> np.ndarray:
    return np.array([np.mean(scores.field(i, "measures", key), axis=0) for i in scores.idioms])


def _diversity(scores: Scores) -> Iterator[list[str]]:
    yield ["Idiom", "Figurative", "Literal", "Total", "Total for each seed"]
    columns = scores.idioms, _measure(scores, "topics"), scores.papers(paper.TOPICS)
    for idiom, ours, theirs in zip(*columns, strict=True):
        pairs = zip([*ours, ours.sum()], [*theirs, theirs.sum()], strict=True)
        totals = ", ".join(str(sum(each)) for each in scores.field(idiom, "measures", "topics"))
        yield [idiom, *(f"{a:.1f} ({b})" for a, b in pairs), totals]


def _analyzability(scores: Scores) -> Iterator[list[str]]:
    yield ["Idiom", "Similarity"]
    columns = scores.idioms, _measure(scores, "analyzability"), scores.papers(paper.ANALYZABILITY)
    for idiom, ours, theirs in zip(*columns, strict=True):
        yield [idiom, _beside([ours], [theirs])]


def _correlations(scores: Scores) -> Iterator[list[str]]:
    yield ["System", "Total topics", "p", "Analyzability", "p"]
    measures = _measure(scores, "topics").sum(axis=1), _measure(scores, "analyzability")
    for system in filter(scores.has, paper.CORRELATIONS):
        row = [system]
        for measure, theirs in zip(measures, paper.CORRELATIONS[system], strict=True):
            r, p = pearsonr(scores.by_idiom(system)[:, 0], measure)
            row += [_beside([r], [theirs]), _figures([p])]
        yield row
