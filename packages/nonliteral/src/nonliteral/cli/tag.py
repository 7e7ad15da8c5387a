"""``nonliteral tag``: its options, and the checks that need no model."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, stop, stopping_on_mistakes
from nonliteral.cli.options import Device, DeviceOption, IdiomsOption, ModelOption, ThresholdOption

__all__: list[str] = []

_JSONL_SUFFIXES = (".jsonl", ".ndjson")
# Text under one of these names would mislead the program that opens it.
_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".conllu", ".html", ".htm", ".json", ".docx", ".pdf")


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def tag(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(metavar="INPUT", help="Text files, folders, or - for standard input."),
    ] = None,
    text: Annotated[
        str | None, typer.Option("--text", metavar="TEXT", help="Tag this string instead.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    output_format: Annotated[
        Format | None, typer.Option("--format", help="By default by -o's suffix, else text.")
    ] = None,
    pretokenized: Annotated[
        bool,
        typer.Option(
            "--pretokenized", help="Read one sentence a line, with words split at white space."
        ),
    ] = False,
    idioms: IdiomsOption = None,
    threshold: ThresholdOption = None,
    model: ModelOption = "small",
    device: DeviceOption = Device.AUTO,
) -> None:
    """Mark metaphorical words, and idioms as literal or figurative."""
    if text is not None and inputs:
        stop("--text stands in place of input files. Give one or the other.")
    if text is None and not inputs:
        if sys.stdin is None or sys.stdin.isatty():
            stop('There is nothing to tag. Name a file or a folder, or pass --text "some text".')
        inputs = ["-"]
    is_jsonl = (output_format or _format_of(output)) == Format.JSONL

    from idiom_fusion import read_idioms
    from nonliteral.cli.tagging import TaggingRun
    from nonliteral.pipeline import Pipeline

    with stopping_on_mistakes(WRONG_USAGE):
        run = TaggingRun(inputs or [], text=text, pretokenized=pretokenized)
        output = run.checked_output(output, idioms or [])
        extra = [idiom for path in idioms or () for idiom in read_idioms(path)]
        pipeline = Pipeline.load(model, device=device, threshold=threshold, idioms=extra)
    with stopping_on_mistakes(FAILED_INPUT):
        run.write(pipeline, output, jsonl=is_jsonl)
    if run.failed:
        raise typer.Exit(FAILED_INPUT)


def _format_of(output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_FORMATS:
        stop(f"{output}: {suffix} is not an output format. Use .jsonl or .txt, or pass --format.")
    return Format.JSONL if suffix in _JSONL_SUFFIXES else Format.TEXT
