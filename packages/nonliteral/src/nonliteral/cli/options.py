"""Options that several commands share."""

from pathlib import Path

import click

__all__: list[str] = []

FORMATS = click.Choice(["text", "jsonl"])

model_option = click.option(
    "--model",
    metavar="NAME|DIR",
    default="small",
    help="small (the default), or a folder that train wrote.",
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
    "By default the model's own: 0.5 for small.",
)
idioms_option = click.option(
    "--idioms",
    type=Path,
    metavar="FILE",
    multiple=True,
    help="More idioms, one a line. A tab and a gloss may follow. May be given again.",
)
