"""The baselines' networks. Each joins its channels end to end, and returns logits as GEB's does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.cluster import KMeans
from torch import Tensor, nn
from torch.nn import functional

from seq_metaphor.geb.convolution import FusedConvolution, ReferenceConvolution
from seq_metaphor.geb.network import HIDDEN, KERNELS, WINDOWS
from seq_metaphor.tagging.bilstm import bilstm
from seq_metaphor.tagging.dropout import drop_half
from seq_metaphor.tagging.inputs import Shape

_GAO_HIDDEN = 300
_HEADS, _REACH = 16, 3
CLUSTERS, _MOST_CLUSTERED = 50, 20_000


class _Recurrent(nn.Module):
    """A BiLSTM over the joined channels, and a classifier over what `read` makes of its states."""

    def __init__(self, shape: Shape, *, hidden: int, read: int, fast: bool) -> None:
        super().__init__()
        self.shape = shape
        self.bilstm = bilstm(sum(shape.joined_widths), hidden, fast=fast)
        self.dropout = nn.Dropout(0.1)
        self.classifier = nn.Linear(read, 2)

    def forward(self, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        dropped = [drop_half(x, mask, training=self.training) for x in inputs]
        states = self.dropout(self.bilstm(torch.cat(dropped, dim=2), mask))
        logits: Tensor = self.classifier(self.read(states, dropped, mask))
        return logits

    def read(self, states: Tensor, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        return states


class GaoNetwork(_Recurrent):
    """Classifies a word's state."""

    def __init__(self, shape: Shape, *, fast: bool) -> None:
        super().__init__(shape, hidden=_GAO_HIDDEN, read=2 * _GAO_HIDDEN, fast=fast)


class MIPNetwork(_Recurrent):
    """Sets a word's state, its meaning in context, beside its static vector, its basic meaning."""

    def __init__(self, shape: Shape, *, fast: bool) -> None:
        read = 2 * HIDDEN + shape.widths[shape.static]
        super().__init__(shape, hidden=HIDDEN, read=read, fast=fast)

    def read(self, states: Tensor, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        static = self.shape.static
        return torch.cat([states, inputs[static][..., : self.shape.widths[static]]], dim=2)


class SPVNetwork(_Recurrent):
    """Sets a word's state beside its left and right contexts."""

    def __init__(self, shape: Shape, *, fast: bool) -> None:
        super().__init__(shape, hidden=HIDDEN, read=4 * HIDDEN, fast=fast)

    def read(self, states: Tensor, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        ahead, back = states.chunk(2, dim=2)
        left = attend_to_earlier(ahead, mask, heads=_HEADS)
        right = attend_to_earlier(back.flip(1), mask.flip(1), heads=_HEADS).flip(1)
        return torch.cat([states, left, right], dim=2)


def attend_to_earlier(states: Tensor, mask: Tensor, *, heads: int) -> Tensor:
    """Return each state's context among the three before it, or zeros where there are none.

    A head is a slice of the state, and attends by plain dot products.
    """
    sliced = states.reshape(*mask.shape, heads, -1)
    before = functional.pad(sliced, (0, 0, 0, 0, _REACH, 0))[:, :-1].unfold(1, _REACH, 1)
    there = functional.pad(mask, (_REACH, 0))[:, :-1].unfold(1, _REACH, 1)[:, :, None]
    scores = (sliced[..., None] * before).sum(dim=3)  # (sentences, words, heads, reach)
    weights = scores.masked_fill(~there, -1e9).softmax(dim=3) * there
    return (weights[:, :, :, None] * before).sum(dim=4).flatten(2)


class WuNetwork(nn.Module):
    """Convolves the vectors, their features and their one-hot clusters as one channel."""

    centres: Tensor

    def __init__(self, shape: Shape, *, fast: bool) -> None:
        super().__init__()
        self.static = shape.static
        self.register_buffer("centres", torch.zeros(CLUSTERS, shape.widths[shape.static]))
        convolution = FusedConvolution if fast else ReferenceConvolution
        self.convolution = convolution(1, sum(shape.joined_widths) + CLUSTERS, WINDOWS, KERNELS)
        self.bilstm = bilstm(len(WINDOWS) * KERNELS, HIDDEN, fast=fast)
        self.dropout = nn.Dropout(0.1)
        self.classifier = nn.Linear(2 * HIDDEN, 2)

    def forward(self, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        vectors = inputs[self.static][..., : self.centres.shape[1]]
        nearness = vectors @ self.centres.T - self.centres.square().sum(dim=1) / 2
        clusters = nearness.argmax(2, keepdim=True) == torch.arange(CLUSTERS, device=mask.device)
        joined = drop_half(torch.cat([*inputs, clusters], dim=2), mask, training=self.training)
        states = self.bilstm(torch.tanh(self.convolution([joined])), mask)
        logits: Tensor = self.classifier(self.dropout(states))
        return logits


def find_clusters(networks: Sequence[Any], features: Sequence[Tensor], seed: int) -> None:
    """Give each `WuNetwork` the k-means centres of the training words' distinct vectors."""
    first = networks[0]
    vectors = features[first.static][:, : first.centres.shape[1]].cpu().numpy()
    rows = list({row.tobytes(): row for row in vectors}.values())[:_MOST_CLUSTERED]
    means = KMeans(min(CLUSTERS, len(rows)), n_init=1, random_state=seed)
    centres = means.fit(np.array(rows, np.float64)).cluster_centers_
    for network in networks:
        # Too few words to fill the table repeat their centres, of which the first always wins.
        network.centres[:] = torch.from_numpy(np.resize(centres, first.centres.shape))
