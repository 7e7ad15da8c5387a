"""Low-rank adapters (Hu et al., 2021) on a frozen encoder."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

from seq_metaphor.encoder.config import Adapters
from seq_metaphor.encoder.weights import ADAPTER_SCALE

_USUAL_ROWS = 720
_ADAPTED = (
    *("attention.self.query", "attention.self.value", "attention.output.dense"),
    *("intermediate.dense", "output.dense"),
)


class AdaptedLinear(nn.Module):
    """A frozen linear layer, with ``ADAPTER_SCALE * up @ down`` added to its matrix.

    With a rank of 0 it has no adapter.
    """

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self.rank = rank
        self._packed: tuple[Tensor, Tensor] | None = None
        if rank:
            bound = linear.in_features**-0.5
            self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-bound, bound))
            self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    def halve(self) -> None:
        """Round the matrix to bfloat16 once, which autocast would do at every step.

        On the CPU, also prepack it for oneDNN, forward and backward. That saves 20% of the time.
        """
        self.weight.data, self.bias.data = self.weight.data.bfloat16(), self.bias.data.bfloat16()
        if self.weight.is_cpu and hasattr(torch.ops.mkldnn, "_reorder_linear_weight"):
            pack = torch.ops.mkldnn._reorder_linear_weight
            self._packed = (
                pack(self.weight, _USUAL_ROWS),
                pack(self.weight.T.contiguous(), _USUAL_ROWS),
            )

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2).to(self.weight.dtype)
        if self._packed:
            product: Callable[..., Tensor] = _PackedProduct.apply
            result = product(rows, self.bias, *self._packed)
        else:
            result = functional.linear(rows, self.weight, self.bias)
        if self.rank:
            low = functional.linear(rows, self.down)
            result.addmm_(low, self.up.to(low.dtype).T, alpha=ADAPTER_SCALE)
        return result.view(*x.shape[:-1], -1)


class _PackedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, bias: Tensor, matrix: Tensor, transposed: Tensor) -> Any:
        ctx.transposed = transposed
        return torch.ops.mkldnn._linear_pointwise(rows, matrix, bias, "none", [], "")

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Any:
        rows = torch.ops.mkldnn._linear_pointwise(
            gradients[0], ctx.transposed, None, "none", [], ""
        )
        return rows, None, None, None


def add_adapters(encoder: BertModel, adapters: Adapters) -> None:
    """Freeze an encoder, and give it adapters that change nothing yet."""
    encoder.requires_grad_(False)
    for number, layer in enumerate(encoder.encoder.layer):
        for name in ("attention.self.key", *_ADAPTED):
            linear = layer.get_submodule(name)
            assert isinstance(linear, nn.Linear)
            is_adapted = name in _ADAPTED and number >= adapters.first_layer
            layer.set_submodule(name, AdaptedLinear(linear, adapters.rank * is_adapted))


def halve_frozen_matrices(encoder: BertModel) -> None:
    """Prepare an encoder with adapters for training in bfloat16."""
    for module in encoder.modules():
        if isinstance(module, AdaptedLinear):
            module.halve()
