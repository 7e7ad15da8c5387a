"""Agreement for people to read: in the terminal, and as a table of the disagreements."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from pathlib import Path

from figcorpus.atomic import replacing_file
from nonliteral.cli.text_table import table_lines
from nonliteral.controls import visible
from nonliteral.evaluation.agreement.comparison import Agreement, Disagreement
from nonliteral.formats.tables.cells import printable
from nonliteral.formats.tables.delimited import write_csv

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


def write_table(differences: Sequence[Disagreement], output: Path) -> None:
    """Write the disagreements as CSV."""
    rows = ([printable(c) if isinstance(c, str) else c for c in astuple(d)] for d in differences)
    with replacing_file(output) as file:
        write_csv(file, [field.name for field in fields(Disagreement)], rows)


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
