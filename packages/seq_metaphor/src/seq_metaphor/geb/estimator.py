"""GEB as an estimator."""

from typing import TYPE_CHECKING

from seq_metaphor.tagging.estimator import ChannelTagger
from seq_metaphor.tagging.inputs import Shape

if TYPE_CHECKING:
    from torch import nn


class GEBTagger(ChannelTagger):
    """The multi-channel CNN and BiLSTM of Mao, Lin and Guerin (2021).

    The paper's model has the channels `Glove`, `Elmo` and `Bert` at layer 17, with `pos` and
    `abstractness`. `ChannelTagger` describes the parameters and the methods.
    """

    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        from seq_metaphor.geb.network import GEBNetwork

        return GEBNetwork(shape, fast=fast)
