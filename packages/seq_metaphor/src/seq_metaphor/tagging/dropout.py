"""Dropout that is cheap on the CPU."""

import torch
from torch import Tensor, nn


def drop_half(x: Tensor, mask: Tensor, *, training: bool) -> Tensor:
    """Zero the padding of (sentences, words, width) and, in training, drop out at a rate of 0.5.

    A random byte serves for each element. torch's dropout draws a whole float for each, which on
    the CPU can cost as much as the matrix product that follows.
    """
    kept = mask[..., None].to(x.dtype)
    if not training:
        return x * kept
    return x * ((_random_bytes(x) & 2) * kept)


class ByteDropout(nn.Module):
    """Dropout at any rate, to the nearest 1/128."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped = round(128 * rate)

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self._dropped):
            return x
        kept = ((_random_bytes(x) & 127) >= self._dropped).view(torch.uint8)
        return x * kept.to(x.dtype).mul_(128 / (128 - self._dropped))


def _random_bytes(like: Tensor) -> Tensor:
    """The low seven bits of each are uniform."""
    words = torch.empty(-(-like.numel() // 8), dtype=torch.int64, device=like.device).random_()
    return words.view(torch.uint8)[: like.numel()].view(like.shape)
