"""``nonliteral train``: its options, and the checks that every kind of model shares."""

import shlex
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from nonliteral.cli import options
from nonliteral.cli.messages import say
from nonliteral.cli.train_request import Request

# Each has a module `train_KIND` beside this one, with a `run`. Only that one is imported.
_KINDS = ("encoder", "fusion", "geb")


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
    "fusion learns particular idioms from your examples. "
    "geb is the GEB paper's metaphor tagger, and needs the torch extra.",
)
@click.option("--from", "start", metavar="NAME|DIR", help="Go on from small, large or a folder.")
@click.option(
    "--encoder",
    metavar="NAME|DIR",
    help="Start from this BERT or RoBERTa encoder, on the Hugging Face hub or in a folder, "
    "instead of all-MiniLM-L6-v2.",
)
@click.option(
    "--adapters",
    is_flag=True,
    help="Freeze the encoder, by default roberta-large, and train adapters on it.",
)
@click.option(
    "--teacher", metavar="NAME|DIR", help="Learn from this model's answers too, such as large's."
)
@click.option("--epochs", type=click.IntRange(min=1), metavar="N", help="By default the recipe's.")
@click.option("--seed", type=click.IntRange(0, 2**32), metavar="N", default=0, help="By default 0.")
@options.device_option
@click.option("--glove", metavar="FILE", help="For geb: a channel of static word vectors.")
@click.option("--elmo", nargs=2, metavar="OPTIONS WEIGHTS", help="For geb: an ELMo channel.")
@click.option(
    "--bert",
    multiple=True,
    metavar="NAME|DIR[:LAYER]",
    help="For geb: a channel from an encoder or language model. May be given again.",
)
@click.option("--abstractness", metavar="FILE", help="For geb: words and their abstractness.")
@click.option("--no-pos", is_flag=True, help="For geb: do not read parts of speech.")
@click.option(
    "--recipe",
    type=click.Choice(["fast", "reference"]),
    help="For geb: fast (the default), or the schedule of the paper's authors.",
)
def train(**given: Any) -> None:
    """Train a model.

    DATA is a data set, a file that tag or the report wrote and you corrected, or a table with the
    columns text (with an idiom in [brackets]) and label (figurative or literal).

    \b
    nonliteral train fixed.csv --from small -o DIR   learns from your corrections
    nonliteral train vua magpie pairs -o DIR         trains a tagger on the corpora
    nonliteral train uses.csv --kind fusion -o DIR   learns the table's idioms
    nonliteral train vua --kind geb -o DIR           trains GEB
    """
    request = Request(**given)
    request.check_options()
    request.check_output()
    import_module(f"nonliteral.cli.train_{request.kind}").run(request)
    say(f"Done. Use it with: nonliteral tag --model {shlex.quote(str(request.output))} INPUT")
