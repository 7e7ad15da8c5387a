"""``nonliteral agree``."""

from dataclasses import asdict
from pathlib import Path

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, stop, stopping_on_mistakes, warn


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
@options.model_options
def agree(
    a: str,
    b: str | None,
    shared: bool,
    checked: bool,
    output: Path | None,
    output_format: str,
    choice: options.ModelChoice,
) -> None:
    """Compare two coders, or a coder and the model.

    A and B are labelled files of the same text: what tag wrote as .csv, .xlsx, .conllu or .jsonl,
    or the report's corrections. Without B, the model labels A's words.
    """
    if output and output.suffix.lower() != ".csv":
        stop(f"{output}: the disagreements are written as CSV. Give -o a name that ends in .csv.")
    if b is not None and (choice.idioms or choice.threshold is not None or choice.model != "small"):
        stop("--model, --threshold and --idioms are for a comparison with the model. Leave out B.")

    from nonliteral.cli.agree_display import as_text, write_table
    from nonliteral.cli.destination import checked_output
    from nonliteral.evaluation.agreement.alignment import only_checked, pair_files
    from nonliteral.evaluation.agreement.comparison import disagreements, measure
    from nonliteral.formats.jsonl import as_json
    from nonliteral.formats.reading import read_export
    from nonliteral.records.record import untagged

    with stopping_on_mistakes(WRONG_USAGE):
        checked_output(output, [a, b or a, *choice.idioms])
        if b is None:
            pipeline = choice.load()
    names = (a, f"the model {choice.model}" if b is None else b)
    with stopping_on_mistakes(FAILED_INPUT):
        first = list(read_export(a))
        second = list(pipeline.tag(map(untagged, first)) if b is None else read_export(b))
        pairs = pair_files(first, second, names, shared=shared or b is None)
        pairs = only_checked(pairs, warn, checked=checked)
        scores, differences = measure(pairs), list(disagreements(pairs))
        if output:
            write_table(differences, output)
    if output_format == "jsonl":
        click.echo("\n".join(map(as_json, [*map(asdict, scores), *map(asdict, differences)])))
    else:
        click.echo("\n".join(as_text(names, scores, differences)))
