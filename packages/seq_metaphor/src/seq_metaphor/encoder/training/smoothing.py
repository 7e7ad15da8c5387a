"""SmoothQuant's scales, which let a layer's inputs be quantised to 8 bits with little loss."""

from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor, nn

from seq_metaphor.encoder.pieces import Batch
from seq_metaphor.encoder.torch_backend.network import TaggerNetwork
from seq_metaphor.encoder.weights import SMOOTHING, Arrays

# The layers of a group read the same input.
_GROUPS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("intermediate.dense",),
)


def smoothing_vectors(network: TaggerNetwork, batches: Iterable[Batch]) -> Arrays:
    """Compute scales that balance each dimension's magnitude between inputs and weights."""
    groups = [
        [f"encoder.encoder.layer.{layer}.{part}" for part in group]
        for layer in range(len(network.encoder.encoder.layer))
        for group in _GROUPS
    ]
    squares: dict[str, Tensor] = {}

    def watch(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        squares[name] = squares.get(name, 0) + inputs[0].float().square().sum(dim=(0, 1))

    hooks = [
        network.get_submodule(first).register_forward_pre_hook(partial(watch, first))
        for first, *_ in groups
    ]
    for batch in batches:
        network.predict(batch, 0)
    for hook in hooks:
        hook.remove()

    vectors: Arrays = {}
    for group in groups:
        weights = torch.cat([network.get_parameter(f"{name}.weight").detach() for name in group])
        ratio = (squares[group[0]] + 1e-8) / (weights.float().square().mean(dim=0) + 1e-8)
        vector = (ratio / ratio.median()) ** 0.25
        vectors |= {f"{name}.weight{SMOOTHING}": vector.cpu().numpy() for name in group}
    return vectors
