"""``nonliteral train --kind encoder``."""

from figcorpus.atomic import replacing_folder
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes
from nonliteral.cli.train_request import Request
from nonliteral.training.corpora import gather, parse_training_data
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.extras import require_torch

__all__: list[str] = []


def run(request: Request) -> None:
    """Train the three-headed tagger, and write its folder."""
    if request.start is not None and request.encoder is not None:
        stop("--from and --encoder both name a starting point. Give one or the other.")
    with stopping_on_mistakes(WRONG_USAGE):
        sources = parse_training_data(request.data)
        require_torch("Training any kind but --kind fusion", "onnx")

        from nonliteral.training.run import starting_point, train_into
        from seq_metaphor.devices import torch_device

        target = torch_device(request.device)
    with stopping_on_mistakes(FAILED_INPUT):
        say("Reading the data")
        examples = gather(sources)
    if request.start is None and (untaught := examples.untaught()):
        other = "" if "idiom" in untaught else " To teach it particular idioms, pass --kind fusion."
        say(
            f"Warning: the data has no {' or '.join(untaught)} labels, so the model's will be "
            f"arbitrary. Add such data, or pass --from small.{other}"
        )
    with stopping_on_mistakes(WRONG_USAGE):
        tagger, about_start = starting_point(request.start, request.encoder, request.seed)
    with stopping_on_mistakes(FAILED_INPUT), replacing_folder(request.output) as draft:
        train_into(
            draft,
            tagger,
            examples,
            recipe=Recipe(epochs=request.epochs or Recipe.epochs, seed=request.seed),
            device=target,
            command=request.card_command(),
            start=about_start,
            say=say,
        )
        request.check_output()  # Files may have been put there meanwhile.
