"""The feature maps of eqs. 4 and 5, computed in two ways."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class ReferenceConvolution(nn.Module):
    """A `Conv2d` for each window size."""

    def __init__(self, channels: int, width: int, windows: Sequence[int], kernels: int) -> None:
        super().__init__()
        self.windows = sorted(windows)
        self.layers = nn.ModuleList(nn.Conv2d(channels, kernels, (w, width)) for w in self.windows)

    def forward(self, channels: Sequence[Tensor]) -> Tensor:
        """Turn (sentences, words, width) for each channel into (sentences, words, maps)."""
        stacked = torch.stack(list(channels), dim=1)  # eq. 2
        maps = [
            layer(functional.pad(stacked, (0, 0, 0, window - 1))).squeeze(3)  # eq. 4
            for window, layer in zip(self.windows, self.layers, strict=True)
        ]
        return torch.cat(maps, dim=1).transpose(1, 2)  # eq. 5


class FusedConvolution(nn.Module):
    """Every row of every kernel in one matrix product, followed by shifted sums.

    The matrix has a block of rows for each offset in a window. A block holds the kernels that are
    long enough to have that offset, shortest first, so it always feeds the last feature maps.
    """

    def __init__(self, channels: int, width: int, windows: Sequence[int], kernels: int) -> None:
        super().__init__()
        reference = ReferenceConvolution(channels, width, windows, kernels)
        self.blocks = [kernels * sum(w > k for w in windows) for k in range(max(windows))]
        self.weight = nn.Parameter(self.arranged([layer.weight for layer in reference.layers]))  # type: ignore[misc]
        self.bias = nn.Parameter(torch.cat([layer.bias for layer in reference.layers]))  # type: ignore[misc]

    @staticmethod
    def arranged(weights: Sequence[Tensor]) -> Tensor:
        """Turn `Conv2d` weights (kernels, channels, window, width) into the one matrix."""
        offsets = range(weights[-1].shape[2])
        rows = [w[:, :, k].flatten(1) for k in offsets for w in weights if w.shape[2] > k]
        return torch.cat(rows).detach()

    def forward(self, channels: Sequence[Tensor]) -> Tensor:
        """Turn (sentences, words, width) for each channel into (sentences, words, maps)."""
        kind = "cuda" if self.weight.is_cuda else "cpu"
        dtype = torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else None
        rows = [each.flatten(0, 1).to(dtype) for each in channels]
        products = _Product.apply(self.weight.to(dtype), *rows)  # type: ignore[no-untyped-call]
        first, *later = products.unflatten(0, channels[0].shape[:2]).split(self.blocks, dim=2)
        maps: Tensor = first + self.bias
        for offset, block in enumerate(later, start=1):
            padded = functional.pad(block, (self.blocks[0] - block.shape[2], 0, 0, offset))
            maps = maps + padded[:, offset:]
        return maps


class _Product(torch.autograd.Function):
    """Joined channels times a matrix. Autograd would compute frozen channels' gradients too."""

    @staticmethod
    def forward(context: Any, weight: Tensor, *channels: Tensor) -> Tensor:
        joined = torch.cat(channels, dim=1)
        context.save_for_backward(weight, joined)
        context.ends = list(accumulate(each.shape[1] for each in channels))
        return joined @ weight.T

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        weight, joined = context.saved_tensors
        columns = weight.tensor_split(context.ends[:-1], dim=1)
        wanted = zip(columns, context.needs_input_grad[1:], strict=True)
        return gradient.T @ joined, *(gradient @ part if want else None for part, want in wanted)
