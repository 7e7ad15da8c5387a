"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., object])

FORMATS = click.Choice(["text", "jsonl"])

model_option = click.option(
    "--model",
    metavar="NAME|DIR",
    default="small",
    help="small (the default), large (more accurate, slower, fetches 1.4 GB once), "
    "or a folder that train wrote.",
)
device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where to compute. cuda needs the torch extra.",
)
threshold_option = click.option(
    "--threshold",
    type=float,
    metavar="P",
    help="The score, from 0 to 1, from which a word or an idiom counts as figurative. "
    "By default the model's own, one for words and one for idioms.",
)
idioms_option = click.option(
    "--idioms",
    type=Path,
    metavar="FILE",
    multiple=True,
    help="More idioms, one a line. A tab and a gloss may follow. May be given again.",
)

_READING_OPTIONS = (
    click.option(
        "--text-column",
        metavar="NAME|N",
        help="A table's column of texts, by heading or counting from 1. Needed only if unclear.",
    ),
    click.option(
        "--id-column", metavar="NAME|N", help="A table's column that names each document."
    ),
    click.option(
        "--input-format",
        type=click.Choice("text csv xlsx jsonl docx pdf tei html srt vtt conllu".split()),
        metavar="NAME",
        help="Read inputs as text, csv, xlsx, jsonl, docx, pdf, tei, html, srt, vtt or conllu. "
        "By default by each file's suffix.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The inputs' encoding, such as mac-roman or iso-8859-2. "
        "By default UTF-8, UTF-16 or Windows-1252 is detected.",
    ),
    click.option(
        "--pretokenized",
        is_flag=True,
        help="Read one sentence a line, with words split at white space.",
    ),
)


def reading_options(command: _Command) -> _Command:
    """Add the options that figcorpus's `ReadingOptions` takes."""
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return command
