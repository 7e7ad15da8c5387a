"""``nonliteral agree``."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, fields
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes

if TYPE_CHECKING:
    from nonliteral.evaluation.agreement.alignment import Pair, Place
    from nonliteral.evaluation.agreement.comparison import Disagreement


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@click.option("--shared", is_flag=True, help="Compare only the words that are in both files.")
@click.option("--checked", is_flag=True, help="Leave out sentences that are marked as unchecked.")
@click.option(
    "--output", "-o", type=Path, metavar="FILE", help="Also write the disagreements to this CSV."
)
@click.option(
    "--format",
    "output_format",
    type=options.FORMATS,
    default="text",
    help="A list and a table (the default), or a record for each of their rows.",
)
@options.idioms_option
@options.threshold_option
@options.model_option
@options.device_option
def agree(
    a: str,
    b: str | None,
    shared: bool,
    checked: bool,
    output: Path | None,
    output_format: str,
    idioms: Sequence[Path],
    threshold: float | None,
    model: str,
    device: str,
) -> None:
    """Compare two coders, or a coder and the model.

    A and B are labelled files of the same text: what tag wrote as .csv, .xlsx, .conllu or .jsonl,
    or the report's corrections. Without B, the model labels A's words.
    """
    if output and output.suffix.lower() != ".csv":
        stop(f"{output}: the disagreements are written as CSV. Give -o a name that ends in .csv.")
    if b is not None and (idioms or threshold is not None or model != "small"):
        stop("--model, --threshold and --idioms are for a comparison with the model. Leave out B.")

    from nonliteral.cli.agree_display import as_text
    from nonliteral.cli.destination import checked_output
    from nonliteral.cli.loading import load_pipeline
    from nonliteral.evaluation.agreement.alignment import places_of
    from nonliteral.evaluation.agreement.comparison import disagreements, measure
    from nonliteral.formats.jsonl import as_json
    from nonliteral.formats.reading import read_export
    from nonliteral.records.record import untagged

    with stopping_on_mistakes(WRONG_USAGE):
        checked_output(output, [a, b or a, *idioms])
        if b is None:
            pipeline = load_pipeline(model, device=device, threshold=threshold, idioms=idioms)
    names = (a, f"the model {model}" if b is None else b)
    with stopping_on_mistakes(FAILED_INPUT):
        first = list(read_export(a))
        second = list(pipeline.tag(map(untagged, first)) if b is None else read_export(b))
        ours, theirs = places_of(first, second)
        pairs = _pairs(ours, theirs, names, shared=shared or b is None)
        pairs = _only_checked(pairs, checked=checked)
        scores, differences = measure(pairs), list(disagreements(pairs))
        if output:
            _write_table(differences, output)
    if output_format == "jsonl":
        click.echo("\n".join(map(as_json, [*map(asdict, scores), *map(asdict, differences)])))
    else:
        click.echo("\n".join(as_text(names, scores, differences)))


def _pairs(
    first: Sequence["Place"], second: Sequence["Place"], names: Sequence[str], *, shared: bool
) -> list["Pair"]:
    from nonliteral.evaluation.agreement.alignment import pair_all, pair_shared

    pairs = pair_shared(first, second) if shared else pair_all(first, second, names)
    if not pairs:
        stop(
            f"{names[0]} and {names[1]} have no labelled words in common. "
            "Label the same export twice, keeping its document names.",
            FAILED_INPUT,
        )
    return pairs


def _only_checked(pairs: list["Pair"], *, checked: bool) -> list["Pair"]:
    kept = [(a, b) for a, b in pairs if False not in (a.record.note.checked, b.record.note.checked)]
    if checked and not kept:
        stop("No sentence is checked in both files. Check some, or drop --checked.", FAILED_INPUT)
    if not checked and len(kept) < len(pairs):
        say(
            f"Warning: {len(pairs) - len(kept):,} of the {len(pairs):,} words are in sentences "
            "that a coder has not checked. They keep the model's labels, which makes agreement run "
            "high. Pass --checked to leave them out."
        )
    return kept if checked else pairs


def _write_table(differences: Sequence["Disagreement"], output: Path) -> None:
    from figcorpus.atomic import replacing_file
    from nonliteral.evaluation.agreement.comparison import Disagreement
    from nonliteral.formats.tables.cells import printable
    from nonliteral.formats.tables.delimited import write_csv

    rows = ([printable(c) if isinstance(c, str) else c for c in astuple(d)] for d in differences)
    with replacing_file(output) as file:
        write_csv(file, [field.name for field in fields(Disagreement)], rows)
