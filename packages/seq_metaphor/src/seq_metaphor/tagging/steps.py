"""One update of a network, and its predictions."""

from collections import Counter
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from seq_metaphor.devices import has_bfloat16
from seq_metaphor.tagging.batches import Corpus
from seq_metaphor.tagging.recipes import Recipe
from seq_metaphor.tagging.rows import UNLABELLED

_WEIGHT_DECAY = 0.01
_STEPS_BEFORE_CAPTURE = 1


def weighted_loss(logits: Tensor, labels: Tensor, weights: Tensor) -> Tensor:
    """Return eq. 8 over the labelled words, divided by their total weight."""
    losses = nn.functional.cross_entropy(
        logits.float().flatten(0, 1), labels.flatten(), weights, reduction="none"
    )
    total = (weights[labels.clamp(min=0)] * (labels != UNLABELLED)).sum()
    return losses.sum() / total.clamp(min=1e-6)


class Stepper:
    """Updates a network from a batch. Under the fast recipe, nothing in it waits for the host."""

    def __init__(self, network: nn.Module, corpus: Corpus, recipe: Recipe) -> None:
        self._network, self._corpus = network, corpus
        device = corpus.device
        self._weights = torch.tensor([1.0, float(recipe.metaphor_weight)], device=device)
        self._bfloat16 = recipe.fast and has_bfloat16(device)
        by_rate: dict[float, list[nn.Parameter]] = {}
        for parameter in network.parameters():
            share = recipe.layer_share(parameter[0].numel())
            by_rate.setdefault(recipe.learning_rate * share, []).append(parameter)
        self._rates = list(by_rate)
        self.optimiser = self._optimiser(recipe, [{"params": each} for each in by_rate.values()])

    def _optimiser(self, recipe: Recipe, groups: list[dict[str, Any]]) -> torch.optim.Optimizer:
        if recipe.fast:
            return torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)
        return (torch.optim.SGD if recipe.optimiser == "sgd" else torch.optim.Adam)(groups)

    def __call__(self, places: Tensor, rate_share: float) -> Tensor:
        """Learn from a batch, and return its loss."""
        for group, rate in zip(self.optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * rate_share
        loss = self.gradients(places)
        self.optimiser.step()
        return loss

    def gradients(self, places: Tensor) -> Tensor:
        """Leave the batch's gradients in the parameters, and return its loss."""
        self.optimiser.zero_grad()
        return self._backward(places)

    def _backward(self, places: Tensor) -> Tensor:
        kind = "cuda" if places.is_cuda else "cpu"
        with torch.autocast(kind, torch.bfloat16, enabled=self._bfloat16, cache_enabled=False):
            logits = self._network(*self._corpus.inputs(places))
        loss = weighted_loss(logits, self._corpus.targets(places), self._weights)
        loss.backward()  # type: ignore[no-untyped-call]
        return loss.detach()


class GraphStepper(Stepper):
    """Records the forward and backward pass as a CUDA graph for each shape of batch."""

    def __init__(self, network: nn.Module, corpus: Corpus, recipe: Recipe) -> None:
        super().__init__(network, corpus, recipe)
        self._seen: Counter[torch.Size] = Counter()
        self._graphs: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Tensor, Tensor]] = {}
        self._pool = torch.cuda.graph_pool_handle()
        self._stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]

    def gradients(self, places: Tensor) -> Tensor:
        self._seen[places.shape] += 1
        if self._seen[places.shape] <= _STEPS_BEFORE_CAPTURE:
            # Libraries choose their kernels on first use, which must come before the recording.
            self._stream.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(self._stream):
                loss = self._in_place(places)
            torch.cuda.current_stream().wait_stream(self._stream)
            return loss
        if places.shape not in self._graphs:
            graph, fixed = torch.cuda.CUDAGraph(), places.clone()
            with torch.cuda.graph(graph, pool=self._pool, stream=self._stream):
                self._graphs[places.shape] = graph, fixed, self._in_place(fixed)
        graph, fixed, loss = self._graphs[places.shape]
        fixed.copy_(places)
        graph.replay()
        return loss

    def _in_place(self, places: Tensor) -> Tensor:
        """Every graph must write to the same gradient tensors, which the optimiser reads."""
        self.optimiser.zero_grad(set_to_none=False)
        return self._backward(places)


@torch.inference_mode()
def probabilities(network: nn.Module, corpus: Corpus) -> NDArray[np.float32]:
    """Return each word's probability of being a metaphor (eq. 7), computed in float32."""
    network.eval()
    scores = torch.empty(len(corpus.features[0]) + 1, device=corpus.device)
    for places in corpus.prediction_batches():
        # Padding has the place -1, so it lands in the spare element.
        scores[places] = network(*corpus.inputs(places)).softmax(dim=2)[..., 1]
    return scores.cpu().numpy()[corpus.rows()]
