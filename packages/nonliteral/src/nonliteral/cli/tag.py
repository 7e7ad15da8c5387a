"""``nonliteral tag``: its options, and the checks that need no model."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, stop, stopping_on_mistakes

__all__: list[str] = []

_JSONL_SUFFIXES = (".jsonl", ".ndjson")
# Text under one of these names would mislead the program that opens it.
_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".conllu", ".html", ".htm", ".json", ".docx", ".pdf")


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--text", metavar="TEXT", help="Tag this string instead.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="Write to this file.")
@click.option(
    "--format", "output_format", type=options.FORMATS, help="By default by -o's suffix, else text."
)
@click.option(
    "--pretokenized",
    is_flag=True,
    help="Read one sentence a line, with words split at white space.",
)
@options.idioms_option
@options.threshold_option
@options.model_option
@options.device_option
def tag(
    inputs: Sequence[str],
    text: str | None,
    output: Path | None,
    output_format: str | None,
    pretokenized: bool,
    idioms: Sequence[Path],
    threshold: float | None,
    model: str,
    device: str,
) -> None:
    """Mark metaphors, and idioms as literal or figurative.

    INPUT is a text file, a folder, or - for standard input.
    """
    if text is not None and inputs:
        stop("--text stands in place of input files. Give one or the other.")
    if text is None and not inputs:
        if sys.stdin is None or sys.stdin.isatty():
            stop('There is nothing to tag. Name a file or a folder, or pass --text "some text".')
        inputs = ["-"]
    is_jsonl = (output_format or _format_of(output)) == "jsonl"

    from nonliteral.cli.loading import load_pipeline
    from nonliteral.cli.tagging import TaggingRun

    with stopping_on_mistakes(WRONG_USAGE):
        run = TaggingRun(inputs, text=text, pretokenized=pretokenized)
        output = run.checked_output(output, idioms)
        pipeline = load_pipeline(model, device=device, threshold=threshold, idioms=idioms)
    with stopping_on_mistakes(FAILED_INPUT):
        run.write(pipeline, output, jsonl=is_jsonl)
    if run.failed:
        raise SystemExit(FAILED_INPUT)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_FORMATS:
        stop(f"{output}: {suffix} is not an output format. Use .jsonl or .txt, or pass --format.")
    return "jsonl" if suffix in _JSONL_SUFFIXES else "text"
