"""``nonliteral train``."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes

__all__: list[str] = []


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option(
    "--output", "-o", type=Path, metavar="DIR", required=True, help="The model folder to write."
)
@click.option("--from", "start", metavar="NAME|DIR", help="Go on from small, or a trained folder.")
@click.option(
    "--encoder",
    metavar="NAME|DIR",
    help="Start from this BERT encoder, on the Hugging Face hub or in a folder, "
    "instead of all-MiniLM-L6-v2.",
)
@click.option("--kind", type=click.Choice(["encoder"]), expose_value=False, help="What to train.")
@click.option(
    "--epochs", type=click.IntRange(min=1), metavar="N", help="By default as many as small had."
)
@click.option("--seed", type=click.IntRange(0, 2**32), metavar="N", default=0, help="By default 0.")
@options.device_option
def train(
    data: Sequence[str],
    output: Path,
    start: str | None,
    encoder: str | None,
    epochs: int | None,
    seed: int,
    device: str,
) -> None:
    """Train a model. Needs the torch extra.

    DATA is vua, magpie, or a labelled JSON Lines file.
    "nonliteral train vua magpie -o DIR" rebuilds small.
    """
    if start is not None and encoder is not None:
        stop("--from and --encoder both name a starting point. Give one or the other.")
    _check_output(output)

    from figcorpus.atomic import replacing_folder
    from nonliteral.training.corpora import gather, parse_training_data
    from seq_metaphor.encoder.recipe import Recipe
    from seq_metaphor.extras import require_torch

    with stopping_on_mistakes(WRONG_USAGE):
        sources = parse_training_data(data)
        require_torch("Training", "onnx")

        from nonliteral.training.run import starting_point, train_into
        from seq_metaphor.devices import torch_device

        target = torch_device(device)
    with stopping_on_mistakes(FAILED_INPUT):
        say("Reading the data")
        examples = gather(sources)
    with stopping_on_mistakes(WRONG_USAGE):
        tagger, about_start = starting_point(start, encoder, seed)
    if start is None and (untaught := examples.untaught()):
        say(
            f"Warning: the data has no {' or '.join(untaught)} labels, so the model's will be "
            "arbitrary. Add such data, or pass --from small."
        )

    recipe = Recipe(epochs=epochs or Recipe.epochs, seed=seed)
    given = {"--from": start, "--encoder": encoder, "--epochs": epochs, "--seed": seed or None}
    command = _card_command(data, output, given)
    with stopping_on_mistakes(FAILED_INPUT), replacing_folder(output) as draft:
        train_into(
            draft,
            tagger,
            examples,
            recipe=recipe,
            device=target,
            command=command,
            start=about_start,
            say=say,
        )
        _check_output(output)  # Files may have been put there meanwhile.
    say(f"Done. Use it with: nonliteral tag --model {shlex.quote(str(output))} INPUT")


def _check_output(output: Path) -> None:
    """Only an earlier model, with nothing else in its folder, may be replaced."""
    from figcorpus.model_folders import is_replaceable

    if not is_replaceable(output):
        stop(f"{output} exists and holds more than a model. Give -o a new or empty folder.")


def _card_command(data: Sequence[str], output: Path, given: dict[str, str | int | None]) -> str:
    """Restate the command without the folders of this machine, since cards get passed on."""
    words = [*data, "-o", str(output)]
    for option, value in given.items():
        words += [] if value is None else [option, str(value)]
    short = [
        Path(word).resolve().name if Path(word).exists() or Path(word).is_absolute() else word
        for word in words
    ]
    return shlex.join(["nonliteral", "train", *short])
