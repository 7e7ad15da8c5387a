"""``nonliteral train``: its options, and the checks that every kind of model shares."""

import shlex
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from nonliteral.cli import options
from nonliteral.cli.messages import say
from nonliteral.cli.train_request import Request

__all__: list[str] = []

# Each has a module `train_KIND` beside this one, with a `run`. Only that one is imported.
_KINDS = ("encoder", "fusion")


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "--output", "-o", type=Path, metavar="DIR", required=True, help="The model folder to write."
)
@click.option(
    "--kind",
    type=click.Choice(_KINDS),
    default="encoder",
    help="encoder (the default) is a whole tagger, and needs the torch extra. "
    "fusion learns particular idioms from your examples.",
)
@click.option("--from", "start", metavar="NAME|DIR", help="Go on from small, or a trained folder.")
@click.option(
    "--encoder",
    metavar="NAME|DIR",
    help="Start from this BERT encoder, on the Hugging Face hub or in a folder, "
    "instead of all-MiniLM-L6-v2.",
)
@click.option(
    "--epochs", type=click.IntRange(min=1), metavar="N", help="By default as many as small had."
)
@click.option("--seed", type=click.IntRange(0, 2**32), metavar="N", default=0, help="By default 0.")
@options.device_option
def train(**given: Any) -> None:
    """Train a model.

    DATA is a data set, a labelled JSON Lines file, or a table with the columns text (with an idiom
    in [brackets]) and label (figurative or literal).

    \b
    nonliteral train vua magpie -o DIR               rebuilds small
    nonliteral train uses.csv --kind fusion -o DIR   learns the table's idioms
    """
    request = Request(**given)
    request.check_output()
    import_module(f"nonliteral.cli.train_{request.kind}").run(request)
    say(f"Done. Use it with: nonliteral tag --model {shlex.quote(str(request.output))} INPUT")
