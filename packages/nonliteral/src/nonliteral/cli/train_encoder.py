"""``nonliteral train --kind encoder``."""

from dataclasses import replace

from figcorpus.atomic import replacing_folder
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes
from nonliteral.cli.train_request import Request
from nonliteral.models import model_folder
from nonliteral.training.corpora import WIKIPEDIA, gather, parse_training_data
from nonliteral.training.corrections import epochs_for
from seq_metaphor.encoder.recipe import CORRECTING, DISTILLED, LARGE, Recipe
from seq_metaphor.extras import require_torch


def run(request: Request) -> None:
    """Train the three-headed tagger, and write its folder."""
    if request.start is not None and request.encoder is not None:
        stop("--from and --encoder both name a starting point. Give one or the other.")
    with stopping_on_mistakes(WRONG_USAGE):
        sources = parse_training_data(request.data)
        is_correcting = not request.teacher and all(isinstance(each, str) for each in sources)
        recipe = _recipe(request, is_correcting=is_correcting)
        if WIKIPEDIA in sources and request.teacher is None:
            stop("wikipedia has no labels. Name a model to give it some, as in --teacher large.")
        require_torch("Training any kind but --kind fusion", "onnx")

        from nonliteral.training.card import write_card
        from nonliteral.training.run import Run, starting_point
        from seq_metaphor.devices import torch_device

        target = torch_device(request.device)
    with stopping_on_mistakes(FAILED_INPUT):
        say("Reading the data")
        examples = gather(sources)
    if request.start and is_correcting and request.epochs is None:
        recipe = replace(recipe, epochs=epochs_for(examples.examples()))
    if request.start is None and request.teacher is None and (untaught := examples.untaught()):
        other = "" if "idiom" in untaught else " To teach it particular idioms, pass --kind fusion."
        say(
            f"Warning: the data has no {' or '.join(untaught)} labels, so the model's will be "
            f"arbitrary. Add such data, or pass --from small.{other}"
        )
    with stopping_on_mistakes(WRONG_USAGE):
        tagger, about_start = starting_point(request.start, request.encoder, recipe)
    with stopping_on_mistakes(FAILED_INPUT), replacing_folder(request.output) as staging:
        training = Run(tagger, recipe, target, say)
        if request.start and is_correcting:
            scores = training.correct(examples, request.start, staging)
        else:
            scores = training.learn(examples, request.teacher, staging)
        write_card(
            staging,
            command=request.card_command(),
            start=about_start,
            teacher=request.teacher,
            data=examples,
            is_corrected=bool(request.start and is_correcting),
            recipe=recipe,
            device=target,
            scores=scores,
        )
        request.check_output()  # Files may have been put there meanwhile.
    training.forget()


def _recipe(request: Request, *, is_correcting: bool) -> Recipe:
    if request.adapters and (request.start or request.teacher):
        stop("--adapters starts from an encoder and labelled data. Leave out --from and --teacher.")
    if request.teacher:
        model_folder(request.teacher)
    recipe = LARGE if request.adapters else DISTILLED if request.teacher else Recipe()
    if request.start and is_correcting:
        recipe = CORRECTING
    return replace(recipe, epochs=request.epochs or recipe.epochs, seed=request.seed)
