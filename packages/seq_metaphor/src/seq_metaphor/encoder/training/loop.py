"""The training loop."""

import hashlib
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import nn

from figcorpus.caches import caching
from seq_metaphor.devices import has_bfloat16
from seq_metaphor.encoder.examples import Example
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.torch_backend.adapters import halve_frozen_matrices
from seq_metaphor.encoder.training.epochs import draw_epochs, shuffled_batches
from seq_metaphor.encoder.training.losses import Objective
from seq_metaphor.encoder.training.tagger import TrainableTagger
from seq_metaphor.encoder.training.targets import labelled_rows
from seq_metaphor.tagging.checkpoints import Progress, load_checkpoint, save_checkpoint

_WARM_UP = 0.06
_SECONDS_BETWEEN_CHECKPOINTS = 60


class Step(NamedTuple):
    """How far training has come."""

    done: int
    total: int
    epoch: int  # Counts from 1.
    ends_epoch: bool


def run_name(tagger: TrainableTagger, examples: Sequence[Example], recipe: Recipe) -> str:
    """Hash a run's data, settings and first weights, so that only an identical run resumes it."""
    digest = hashlib.sha256(repr((tagger.config, recipe, examples)).encode(errors="replace"))
    for parameter in tagger.network.parameters():
        digest.update(parameter.detach().flatten()[:256].float().cpu().numpy().tobytes())
    return digest.hexdigest()[:32]


def fit(
    tagger: TrainableTagger,
    examples: Sequence[Example],
    recipe: Recipe,
    device: torch.device,
    checkpoint: Path | None = None,
) -> Iterator[Step]:
    """Train a tagger in place, yielding after each step so that the caller can show progress.

    With a checkpoint, an interrupted run resumes, and ends with the same weights.
    """
    torch.manual_seed(recipe.seed)
    rng = random.Random(recipe.seed)
    pieces, heads = tagger.pieces, tagger.config.heads
    epochs = [
        shuffled_batches(
            [row for example in drawn for row in labelled_rows(example, pieces, heads)],
            recipe.batch_pieces,
            rng,
        )
        for drawn in draw_epochs(examples, recipe, rng)
    ]
    steps = [(n, batch) for n, batches in enumerate(epochs, start=1) for batch in batches]

    objective = Objective(tagger, recipe, epochs[0]).to(device)
    tagger.network.set_dropout(recipe.dropout)
    # Freeze the embeddings, so that subwords unseen in training stay comparable with the rest.
    tagger.network.encoder.embeddings.word_embeddings.requires_grad_(False)
    if has_bfloat16(device):
        halve_frozen_matrices(tagger.network.encoder)
    trained = nn.ParameterList(each for each in objective.parameters() if each.requires_grad)
    optimiser = torch.optim.AdamW(trained, fused=True)
    history = load_checkpoint(checkpoint, trained, optimiser).history if checkpoint else []
    saved = time.monotonic()

    for index in range(int(history[0]["steps"]) if history else 0, len(steps)):
        epoch, batch = steps[index]
        share = min((index + 1) / len(steps) / _WARM_UP, (1 - index / len(steps)) / (1 - _WARM_UP))
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * min(share, 1)
        step_seed = recipe.seed * len(steps) + index
        torch.manual_seed(step_seed)
        objective.train()
        torch.autograd.backward(objective(batch, random.Random(step_seed)))
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        ends_epoch = batch is epochs[epoch - 1][-1]
        if checkpoint and (ends_epoch or time.monotonic() > saved + _SECONDS_BETWEEN_CHECKPOINTS):
            with caching():
                save_checkpoint(checkpoint, trained, optimiser, Progress([{"steps": index + 1}]))
            saved = time.monotonic()
        yield Step(index + 1, len(steps), epoch, ends_epoch)
