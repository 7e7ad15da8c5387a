"""``nonliteral tag``: its options, and the checks that need no model."""

import os
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import click

from nonliteral.api import FORMATS, refusal
from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, stop, stopping_on_mistakes, warn
from nonliteral.formats import format_for


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--text", metavar="TEXT", help="Tag this string instead.")
@click.option("--output", "-o", type=Path, metavar="FILE", help="Write to this file.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    help="By default by -o's suffix, else text.",
)
@options.reading_options
@options.model_options
def tag(
    inputs: Sequence[str],
    text: str | None,
    output: Path | None,
    output_format: str | None,
    choice: options.ModelChoice,
    **reading: Any,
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
    output_format = output_format or format_for(output, FORMATS)
    if output_format is None:
        stop(f"{refusal(Path(output or ''))}, or pass --format.")
    kind = FORMATS[output_format]

    from nonliteral.cli.inputs import chunks_with_progress, open_inputs
    from nonliteral.formats.writing import WritingOptions, write_chunks
    from nonliteral.models import model_folder

    with stopping_on_mistakes(WRONG_USAGE):
        stream = open_inputs(inputs, output, choice.idioms, reading, text=text)
        if stream.output is None and kind.is_binary and sys.stdout.isatty():
            stop(f"A terminal cannot show this format. Pass -o tokens{kind.suffixes[0]}.")
        # A slip in the model's name, or a missing extra, should not wait for a long file.
        model_folder(choice.model)
        kind.load()
    if not stream.begin():
        raise SystemExit(FAILED_INPUT)
    with stopping_on_mistakes(WRONG_USAGE):
        pipeline = choice.load()
    several = len(inputs) > 1 or any(name != "-" and os.path.isdir(name) for name in inputs)
    with stopping_on_mistakes(FAILED_INPUT):
        chunks = chunks_with_progress(stream, pipeline)
        if first := next(chunks, None):  # Otherwise an earlier output stays as it is.
            is_one_text = not several and stream.is_running_text
            writing = WritingOptions(headings=several, is_one_text=is_one_text, warn=warn)
            write_chunks(chain([first], chunks), stream.output, kind, writing)
    if stream.failed:
        raise SystemExit(FAILED_INPUT)
