"""GEB's network (the paper's figure 1)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from seq_metaphor.geb.convolution import FusedConvolution, ReferenceConvolution
from seq_metaphor.tagging.bilstm import bilstm
from seq_metaphor.tagging.dropout import drop_half
from seq_metaphor.tagging.inputs import Shape

WINDOWS, KERNELS, HIDDEN = (2, 3, 4, 5), 100, 256


class GEBNetwork(nn.Module):
    """Projects the channels to one width, convolves them, and runs a BiLSTM over the maps."""

    def __init__(self, shape: Shape, *, fast: bool) -> None:
        super().__init__()
        width = max(shape.joined_widths)
        self.projections = nn.ModuleList(
            nn.Identity() if own == width else nn.Linear(own, width) for own in shape.joined_widths
        )
        convolution = FusedConvolution if fast else ReferenceConvolution
        self.convolution = convolution(len(shape.widths), width, WINDOWS, KERNELS)
        self.bilstm = bilstm(len(WINDOWS) * KERNELS, HIDDEN, fast=fast)
        self.dropout = nn.Dropout(0.1)
        self.classifier = nn.Linear(2 * HIDDEN, 2)

    def forward(self, inputs: Sequence[Tensor], mask: Tensor) -> Tensor:
        """Turn (sentences, words, width) for each channel into logits (sentences, words, 2)."""
        channels = [
            drop_half(project(x), mask, training=self.training)  # eq. 1
            for project, x in zip(self.projections, inputs, strict=True)
        ]
        maps = self.convolution(channels)  # eqs. 2, 4 and 5
        states = self.bilstm(torch.tanh(maps), mask)  # eq. 6
        logits: Tensor = self.classifier(self.dropout(states))  # eq. 7, before the softmax
        return logits
