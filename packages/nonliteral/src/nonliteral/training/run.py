"""One training run, from examples to a finished folder. Needs the ``torch`` extra."""

from collections.abc import Callable
from pathlib import Path

import torch
from tqdm import tqdm

from figcorpus.model_folders import CARD
from nonliteral.models import model_folder
from nonliteral.training.card import write_card
from nonliteral.training.corpora import TrainingData
from nonliteral.training.progress import development_scores
from seq_metaphor import EncoderModel
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.loop import fit
from seq_metaphor.encoder.training.tagger import TrainableTagger

__all__: list[str] = []

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


def starting_point(
    model: str | None, encoder: str | None, seed: int
) -> tuple[TrainableTagger, str]:
    """Return the tagger to train, and how its card names it."""
    if model is not None:
        tagger = TrainableTagger.from_folder(model_folder(model))
        return tagger, f"the model `{Path(model).name}`, whose card gives its data and terms"
    if encoder is not None:
        name = Path(encoder).name if Path(encoder).is_dir() else encoder
        return TrainableTagger.from_encoder(encoder, seed=seed), f"the encoder `{name}`"
    tagger = TrainableTagger.from_encoder(_ENCODER, revision=_REVISION, seed=seed)
    return tagger, f"`{_ENCODER}` (Apache-2.0, revision {_REVISION[:7]})"


def train_into(
    folder: Path,
    tagger: TrainableTagger,
    data: TrainingData,
    *,
    recipe: Recipe,
    device: torch.device,
    command: str,
    start: str,
    say: Callable[[str], None],
) -> None:
    """Train, and write the model and its card into an empty folder."""
    with tqdm(desc="Training", unit=" steps", leave=False, disable=None) as bar:
        for step in fit(tagger, data.examples(), recipe, device):
            bar.total = step.total
            bar.update()
            if step.ends_epoch:
                scores = development_scores(tagger.model(), data.dev)
                listed = "".join(f"; {name} {100 * value:.1f}" for name, value in scores.items())
                say(f"Epoch {step.epoch} of {recipe.epochs}{listed}")
    tagger.save(folder)
    # The card's scores are those of the stored weights, run as users will run them.
    scores = development_scores(EncoderModel.load(folder), data.dev)
    hardware = f"one {torch.cuda.get_device_name()}" if device.type == "cuda" else "the CPU"
    write_card(
        folder / CARD,
        command=command,
        start=start,
        data=data,
        recipe=recipe,
        hardware=hardware,
        scores=scores,
    )
