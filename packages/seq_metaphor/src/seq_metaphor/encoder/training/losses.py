"""The loss that a training step minimises."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from seq_metaphor.devices import has_bfloat16
from seq_metaphor.encoder.heads import Head
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training import targets
from seq_metaphor.encoder.training.tagger import TrainableTagger
from seq_metaphor.encoder.training.targets import UNLABELLED, Row


class Objective(nn.Module):
    """A network with its losses.

    Each head's loss is divided by its mean number of labels in a batch, so that a label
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
        totals = Counter(idiom=sum(len(row.idioms) for row in rows))
        for row in rows:
            totals.update({name: int((each >= 0).sum()) for name, each in row.labels.items()})
        self._labels_per_batch = {name: max(1, n / len(batches)) for name, n in totals.items()}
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
        mask, rate = self._pieces.mask, recipe.idiom_masking
        windows = [targets.mask_idioms(row, mask, rate, rng) for row in rows]
        inputs = [self._tensor(array) for array in self._pieces.batch(windows)]
        labels = {name: self._tensor(targets.stack_labels(rows, name)) for name in rows[0].labels}
        idioms = [self._tensor(array) for array in targets.stack_idioms(rows)]
        wanted = self._tensor(targets.stack_vectors(rows, self._width))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            logits, vectors = self.network(*inputs)
            imitated = self.imitation(vectors) if self._width else wanted
        logits = {name: each.float() for name, each in logits.items()}
        count = len(twice)
        shares = torch.ones(len(rows), 1, device=device)
        shares[: 2 * count] = 0.5

        loss = torch.zeros((), device=device)
        for head in self.network.heads:
            if head.name == "idiom":
                each = self._idiom_losses(logits[head.name], idioms, shares)
            else:
                each = self._word_losses(head, logits[head.name], labels[head.name]) * shares
            weight = recipe.loss_weights[head.name]
            loss = loss + weight * each.sum() / self._labels_per_batch[head.name]

        words = self._labels_per_batch["metaphor"]
        first, second = logits["metaphor"][: 2 * count, :, 0].tensor_split(2)
        # R-Drop: the mean of the two Kullback-Leibler divergences between Bernoulli distributions.
        each = (first.sigmoid() - second.sigmoid()) * (first - second) / 2
        labelled = labels["metaphor"][:count] != UNLABELLED
        loss = loss + recipe.consistency_loss * (each * labelled).sum() / words

        if self._width:
            each = (imitated.float() - wanted).square().mean(dim=-1) * (wanted[..., 0] != 0)
            loss = loss + recipe.vector_loss * (each * shares).sum() / words
        return cast("Tensor", loss)

    def _word_losses(self, head: Head, logits: Tensor, labels: Tensor) -> Tensor:
        """Return each word's cross-entropy (windows, words), which is 0 without a label."""
        if head.classes:
            return functional.cross_entropy(
                logits.transpose(1, 2), labels.long(), ignore_index=UNLABELLED, reduction="none"
            )
        positive = self._recipe.metaphor_weight if head.name == "metaphor" else 1
        return _weighted(logits[..., 0], labels.clamp(min=0), positive, 1) * (labels != UNLABELLED)

    def _idiom_losses(self, logits: Tensor, idioms: Sequence[Tensor], shares: Tensor) -> Tensor:
        """Return each labelled idiom's cross-entropy, on the mean logit of its words."""
        owners, pooling, figurative = idioms
        uses = (logits[owners, :, 0] * pooling).sum(dim=1)
        return _weighted(uses, figurative, 1, self._recipe.literal_weight) * shares[owners, 0]

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.imitation.weight.device)


def _weighted(logits: Tensor, labels: Tensor, positive: float, negative: float) -> Tensor:
    """Cross-entropy with a weight for each class. A label may be a probability."""
    return -(
        positive * labels * functional.logsigmoid(logits)
        + negative * (1 - labels) * functional.logsigmoid(-logits)
    )
