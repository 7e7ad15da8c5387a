"""Dropout that is cheap on the CPU."""

import torch
from torch import Tensor

__all__: list[str] = []


def drop_half(x: Tensor, mask: Tensor, *, training: bool) -> Tensor:
    """Zero the padding of (sentences, words, width) and, in training, drop out at a rate of 0.5.

    A random byte serves for each element. torch's dropout draws a whole float for each, which on
    the CPU can cost as much as the matrix product that follows.
    """
    kept = mask[..., None].to(x.dtype)
    if not training:
        return x * kept
    words = torch.empty(-(-x.numel() // 8), dtype=torch.int64, device=x.device).random_()
    coins = words.view(torch.uint8)[: x.numel()].view(x.shape) & 2
    return x * (coins * kept)
