"""The training loop."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from seq_metaphor.devices import has_bfloat16
from seq_metaphor.encoder.examples import Example
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.tagger import TrainableTagger
from seq_metaphor.encoder.training.targets import (
    UNLABELLED,
    Row,
    draw_epoch,
    labelled_rows,
    mask_idioms,
    stack_targets,
)

__all__: list[str] = []

_WARM_UP = 0.08


class Step(NamedTuple):
    """How far training has come."""

    done: int
    total: int
    epoch: int  # Counts from 1.
    ends_epoch: bool


def fit(
    tagger: TrainableTagger, examples: Sequence[Example], recipe: Recipe, device: torch.device
) -> Iterator[Step]:
    """Train a tagger in place, yielding after each step so that the caller can show progress."""
    torch.manual_seed(recipe.seed)
    rng = random.Random(recipe.seed)
    rows = [row for e in examples for row in labelled_rows(e, tagger.pieces, tagger.config.tags)]
    epochs = [draw_epoch(rows, recipe, rng) for _ in range(recipe.epochs)]
    total = sum(map(len, epochs))

    network = tagger.network.to(device)
    # Frozen, the vectors of words that training never shows stay comparable with the rest.
    network.encoder.embeddings.word_embeddings.requires_grad_(False)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, lr=recipe.learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / (_WARM_UP * total), (1 - step / total) / (1 - _WARM_UP), 1),
    )
    done = 0
    for epoch, batches in enumerate(epochs, start=1):
        network.train()
        for batch in batches:
            torch.autograd.backward(_batch_loss(tagger, batch, recipe, rng, device))
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            done += 1
            yield Step(done, total, epoch, ends_epoch=batch is batches[-1])


def _batch_loss(
    tagger: TrainableTagger,
    batch: Sequence[Row],
    recipe: Recipe,
    rng: random.Random,
    device: torch.device,
) -> Tensor:
    repeated = [row for row in batch if row.has_metaphor_labels]
    rows = [*repeated, *repeated, *(row for row in batch if not row.has_metaphor_labels)]
    windows = [mask_idioms(row, tagger.pieces.mask, recipe.idiom_masking, rng) for row in rows]
    inputs = [torch.from_numpy(array).to(device) for array in tagger.pieces.batch(windows)]
    targets = [torch.from_numpy(array).to(device) for array in stack_targets(rows)]
    with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
        logits = tagger.network(*inputs).float()

    count = len(repeated)
    first, second = logits[:count, :, 0], logits[count : 2 * count, :, 0]
    labelled = targets[0][:count] != UNLABELLED
    # The mean of the two Kullback-Leibler divergences between two coins.
    divergence = (first.sigmoid() - second.sigmoid()) * (first - second) / 2
    consistency: Tensor = (divergence * labelled).sum() / labelled.sum().clamp(min=1)
    return _label_loss(logits, *targets, recipe=recipe) + recipe.consistency_loss * consistency


def _label_loss(
    logits: Tensor,
    metaphors: Tensor,
    tags: Tensor,
    idiom_rows: Tensor,
    idiom_words: Tensor,
    figurative: Tensor,
    *,
    recipe: Recipe,
) -> Tensor:
    """Add up the heads' mean losses. A head with no label in the batch adds nothing."""
    is_metaphor = (metaphors == 1).float()
    weights = (metaphors == 0) + recipe.metaphor_weight * is_metaphor
    metaphor = _weighted_loss(logits[..., 0], is_metaphor, weights)

    uses = (logits[idiom_rows, :, 1] * idiom_words).sum(dim=1)
    idiom = _weighted_loss(uses, figurative, figurative + recipe.literal_weight * (1 - figurative))

    tag = functional.cross_entropy(
        logits[..., 2:].flatten(0, 1), tags.flatten(), ignore_index=UNLABELLED, reduction="sum"
    ) / (tags != UNLABELLED).sum().clamp(min=1)
    return metaphor + recipe.idiom_loss * idiom + recipe.tag_loss * tag


def _weighted_loss(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    total = functional.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")
    return total / weights.sum().clamp(min=1)
