"""Agreement for people to read."""

from collections.abc import Iterator, Sequence

from nonliteral.cli.text_table import table_lines
from nonliteral.controls import visible
from nonliteral.evaluation.agreement.comparison import Agreement, Disagreement

_HEADINGS = ",items,A marks,B marks,agreement,kappa,alpha,precision,recall,F1".split(",")


def as_text(
    names: Sequence[str], scores: Sequence[Agreement], differences: Sequence[Disagreement]
) -> Iterator[str]:
    """Yield lines. The table comes last, where a long list cannot push it off the screen."""
    for each in differences:
        line = f"{each.doc}, sentence {each.sentence}: A {each.a}, B {each.b}: {each.context}"
        yield visible(line)
    if differences:
        yield ""
    yield from (f"{letter}: {visible(name)}" for letter, name in zip("AB", names, strict=True))
    yield f"{len(differences):,} disagreement{'s' * (len(differences) != 1)}."
    yield ""
    yield from table_lines(_HEADINGS, map(_cells, scores))
    yield ""
    yield "Cohen's kappa and Krippendorff's alpha; the rest in percent, with A as the reference."


def _cells(scores: Agreement) -> tuple[str, ...]:
    return (
        scores.subset,
        *(f"{count:,}" for count in (scores.items, scores.marked_a, scores.marked_b)),
        _percent(scores.agreement),
        *("-" if value is None else f"{value:.3f}" for value in (scores.kappa, scores.alpha)),
        *map(_percent, (scores.precision, scores.recall, scores.f1)),
    )


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"
