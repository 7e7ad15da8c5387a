"""What a training step minimises."""

import random
from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from seq_metaphor.devices import has_bfloat16
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.tagger import TrainableTagger
from seq_metaphor.encoder.training.targets import UNLABELLED, Row, mask_idioms, stack_targets


class Objective(nn.Module):
    """A network with its losses.

    Each head's loss is divided by the labels that an average batch has for it, so that a label
    counts the same in whichever batch it falls.
    """

    def __init__(
        self, tagger: TrainableTagger, recipe: Recipe, batches: Sequence[Sequence[Row]]
    ) -> None:
        super().__init__()
        self.network = tagger.network
        self._pieces = tagger.pieces
        self._recipe = recipe
        rows = [row for batch in batches for row in batch]

        def mean(total: float) -> float:
            return max(1, total / len(batches))

        self._metaphors = mean(sum(int((row.metaphors >= 0).sum()) for row in rows))
        self._tags = mean(sum(int((row.tags >= 0).sum()) for row in rows))
        self._idioms = mean(sum(len(row.idioms) for row in rows))
        widths = (row.vectors.shape[1] for row in rows if row.vectors is not None)
        self._width = next(widths, 0) if recipe.vector_loss else 0
        # Maps the network's vectors to the teacher's, and is thrown away after training.
        self.imitation = nn.Linear(tagger.config.encoder["hidden_size"], max(1, self._width))
        self.imitation.requires_grad_(self._width > 0)

    def forward(self, batch: Sequence[Row], rng: random.Random) -> Tensor:
        """Return a batch's loss."""
        recipe, device = self._recipe, self.imitation.weight.device
        twice = [row for row in batch if recipe.consistency_loss and row.has_metaphor_labels]
        once = [row for row in batch if not (recipe.consistency_loss and row.has_metaphor_labels)]
        rows = [*twice, *twice, *once]
        windows = [mask_idioms(row, self._pieces.mask, recipe.idiom_masking, rng) for row in rows]
        inputs = [torch.from_numpy(array).to(device) for array in self._pieces.batch(windows)]
        metaphors, tags, owners, idiom_words, figurative, wanted = (
            torch.from_numpy(array).to(device) for array in stack_targets(rows, self._width)
        )
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            logits, vectors = self.network(*inputs)
            imitated = self.imitation(vectors) if self._width else wanted
        logits = logits.float()
        count = len(twice)
        shares = torch.ones(len(rows), 1, device=device)
        shares[: 2 * count] = 0.5

        labelled = metaphors != UNLABELLED
        each = _weighted(logits[..., 0], metaphors.clamp(min=0), recipe.metaphor_weight, 1)
        loss = (each * labelled * shares).sum() / self._metaphors

        uses = (logits[owners, :, 1] * idiom_words).sum(dim=1)
        each = _weighted(uses, figurative, 1, recipe.literal_weight) * shares[owners, 0]
        loss = loss + recipe.idiom_loss * each.sum() / self._idioms

        each = functional.cross_entropy(
            logits[..., 2:].transpose(1, 2), tags, ignore_index=UNLABELLED, reduction="none"
        )
        loss = loss + recipe.tag_loss * (each * shares).sum() / self._tags

        first, second = logits[:count, :, 0], logits[count : 2 * count, :, 0]
        # The mean of the two Kullback-Leibler divergences between two coins.
        each = (first.sigmoid() - second.sigmoid()) * (first - second) / 2
        loss = loss + recipe.consistency_loss * (each * labelled[:count]).sum() / self._metaphors

        if self._width:
            each = (imitated.float() - wanted).square().mean(dim=-1) * (wanted[..., 0] != 0)
            loss = loss + recipe.vector_loss * (each * shares).sum() / self._metaphors
        return cast("Tensor", loss)


def _weighted(logits: Tensor, labels: Tensor, positive: float, negative: float) -> Tensor:
    """Cross-entropy with a weight for each class. A label may be a probability."""
    return -(
        positive * labels * functional.logsigmoid(logits)
        + negative * (1 - labels) * functional.logsigmoid(-logits)
    )
