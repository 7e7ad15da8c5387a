"""``nonliteral train --kind geb``."""

import re
import warnings

from figcorpus.caches import cache_folder
from figcorpus.datasets import load_vua
from figcorpus.model_folders import CARD, replacing_model
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes
from nonliteral.cli.train_request import Request
from nonliteral.training.geb_rows import (
    VUA,
    as_pairs,
    learned_data_sets,
    parse_geb_data,
    sentences_of,
)
from seq_metaphor import GEBTagger
from seq_metaphor.abstractness import read_abstractness
from seq_metaphor.channels import Bert, Channel, Elmo, Glove, InputEmbeddings
from seq_metaphor.extras import require_torch

_STAND_IN = "openai-community/gpt2"


def run(request: Request) -> None:
    """Train a GEB tagger, and write its folder."""
    if request.encoder is not None:
        stop(f"--kind geb takes its encoders as channels. Pass --bert {request.encoder}.")
    request.refuse("--from")
    with stopping_on_mistakes(WRONG_USAGE):
        sources = parse_geb_data(request.data)
        require_torch("Training any kind but --kind fusion")

        from nonliteral.training.geb_card import write_geb_card
        from seq_metaphor.devices import torch_device
        from seq_metaphor.tagging.storage import write_tagger

        torch_device(request.device)
    with stopping_on_mistakes(FAILED_INPUT):
        say("Reading the data")
        rows = {source: sentences_of(source) for source in sources}
        training = as_pairs([row for each in rows.values() for row in each])
        validation = as_pairs(load_vua("val")) if VUA in sources else None
        if not any(map(any, training[1])):
            stop("The data marks no word as a metaphor. Add sentences that do.", FAILED_INPUT)
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: say(f"Warning: {message}")
        with stopping_on_mistakes(WRONG_USAGE):
            tagger = _tagger(request)
        with stopping_on_mistakes(FAILED_INPUT), replacing_model(request.output) as staging:
            checkpoints = tagger._train(*training, validation)
            for number, epoch in enumerate(tagger.history_[0], start=1):
                held_out = f"; held-out F1 {100 * epoch['f1']:.1f}" if "f1" in epoch else ""
                say(f"Epoch {number}: loss {epoch['loss']:.3f}{held_out}")
            write_tagger(tagger, staging, data_sets=learned_data_sets(sources))
            sizes = {source: len(each) for source, each in rows.items()}
            write_geb_card(staging / CARD, tagger, command=request.card_command(), sizes=sizes)
    for path in checkpoints:  # Not before the folder is in place.
        path.unlink(missing_ok=True)


def _tagger(request: Request) -> GEBTagger:
    abstractness = read_abstractness(request.abstractness) if request.abstractness else None
    channels = _channels(request)
    for channel in channels:  # A wrong file or layer should show before the long work begins.
        channel.embed([["word"]], device=request.device)
    tagger = GEBTagger(
        channels,
        pos=not request.no_pos,
        abstractness=abstractness,
        recipe=request.recipe or "fast",
        epochs=request.epochs,
        random_state=request.seed % 2**32,
        device=request.device,
        checkpoint=cache_folder() / "checkpoints",
    )
    if request.recipe == "reference":  # The paper's schedule is run to its end.
        tagger.patience = None
    return tagger


def _channels(request: Request) -> list[Channel]:
    channels: list[Channel] = [Glove(request.glove)] if request.glove else []
    channels += [Elmo(*request.elmo)] if request.elmo else []
    for name in request.bert:
        layered = re.fullmatch(r"(.+):(-?\d{1,9})", name)
        channels.append(Bert(layered[1], layer=int(layered[2])) if layered else Bert(name))
    if channels:
        return channels
    say(
        "No channel is named, so gpt2 stands in for GloVe and ELMo, beside bert-large-cased's "
        "layer 17. They are a download of 1.9 GB, once. For the real ones, run "
        "`nonliteral data get glove elmo`."
    )
    return [InputEmbeddings(_STAND_IN), Bert(_STAND_IN, layer=6), Bert(layer=17)]
