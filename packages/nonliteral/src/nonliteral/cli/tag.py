"""``nonliteral tag``: its options, and the checks that need no model."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from nonliteral import writers
from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, stop, stopping_on_mistakes


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--text", metavar="TEXT", help="Tag this string instead.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="Write to this file.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(writers.FORMATS),
    help="By default by -o's suffix, else text.",
)
@options.reading_options
@options.idioms_option
@options.threshold_option
@options.model_option
@options.device_option
def tag(
    inputs: Sequence[str],
    text: str | None,
    output: Path | None,
    output_format: str | None,
    text_column: str | None,
    id_column: str | None,
    input_format: str | None,
    pretokenized: bool,
    idioms: Sequence[Path],
    threshold: float | None,
    model: str,
    device: str,
) -> None:
    """Mark metaphors, and idioms as literal or figurative.

    INPUT is a file, a folder, or - for standard input. A file is plain text, a table (CSV, TSV,
    Excel, JSON Lines), Word, PDF, TEI, HTML, subtitles (SRT, WebVTT) or CoNLL-U, and may be
    packed with gzip.
    """
    if text is not None and inputs:
        stop("--text stands in place of input files. Give one or the other.")
    if text is None and not inputs:
        if sys.stdin is None or sys.stdin.isatty():
            stop('There is nothing to tag. Name a file or a folder, or pass --text "some text".')
        inputs = ["-"]
    output_format = output_format or writers.format_of(output)
    if output_format is None:
        stop(
            f"{output}: {Path(output or '').suffix} is not an output format. "
            "Use .txt, .jsonl, .csv, .xlsx, .conllu or .html, or pass --format."
        )

    from nonliteral.cli.stream import InputStream
    from nonliteral.cli.tagging import write_chunks
    from nonliteral.models import model_folder

    with stopping_on_mistakes(WRONG_USAGE):
        stream = InputStream(
            inputs,
            text=text,
            pretokenized=pretokenized,
            text_column=text_column,
            id_column=id_column,
            input_format=input_format,
        )
        output = stream.checked_output(output, idioms)
        if output is None and output_format == "xlsx" and sys.stdout.isatty():
            stop("A terminal cannot show an Excel file. Pass -o tokens.xlsx.")
        model_folder(model)  # A slip in its name should not wait for a long file to be checked.
    if not stream.begin():
        raise SystemExit(FAILED_INPUT)

    from nonliteral.cli.loading import load_pipeline

    with stopping_on_mistakes(WRONG_USAGE):
        pipeline = load_pipeline(model, device=device, threshold=threshold, idioms=idioms)
    several = len(inputs) > 1 or any(name != "-" and os.path.isdir(name) for name in inputs)
    writer_for = partial(
        writers.open_writer,
        output_format,
        pipeline=pipeline,
        model=model,
        headings=several,
        one_input=not several,
    )
    with stopping_on_mistakes(FAILED_INPUT):
        write_chunks(stream.tagged_chunks(pipeline), output, writer_for)
    if stream.failed:
        raise SystemExit(FAILED_INPUT)
