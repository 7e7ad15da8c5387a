"""The baselines as estimators. `ChannelTagger` describes their parameters and methods."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from seq_metaphor.channels import Channel
from seq_metaphor.tagging import recipes
from seq_metaphor.tagging.base import FilePath
from seq_metaphor.tagging.estimator import ChannelTagger
from seq_metaphor.tagging.inputs import Shape
from seq_metaphor.tagging.rows import PosTagger

if TYPE_CHECKING:
    from torch import nn

    from seq_metaphor.tagging.batches import Corpus


class GaoTagger(ChannelTagger):
    """Gao et al. (2018): a BiLSTM over GloVe and ELMo, with an unweighted loss."""

    _REFERENCE = recipes.GAO

    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        from seq_metaphor.baselines.networks import GaoNetwork

        return GaoNetwork(shape, fast=fast)


class MIPTagger(ChannelTagger):
    """Mao et al. (2019), RNN_HG: the classifier reads a word's state beside its GloVe vector."""

    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        from seq_metaphor.baselines.networks import MIPNetwork

        return MIPNetwork(shape, fast=fast)


class SPVTagger(ChannelTagger):
    """Mao et al. (2019), RNN_MHCA: the classifier reads a word's state beside its contexts."""

    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        from seq_metaphor.baselines.networks import SPVNetwork

        return SPVNetwork(shape, fast=fast)


class WuTagger(ChannelTagger):
    """Wu et al. (2018): an ensemble of CNN-BiLSTMs over word vectors and their clusters.

    The paper's model has one static channel, and `pos`.

    Args:
        members: How many networks are averaged. Each learns from a random 90% of the sentences.
    """

    def __init__(
        self,
        channels: Sequence[Channel] = (),
        *,
        members: int = 5,
        pos: bool = False,
        pos_tagger: PosTagger | None = None,
        abstractness: FilePath | Mapping[str, float] | None = None,
        recipe: str = "fast",
        epochs: int | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        metaphor_weight: float | None = None,
        validation_fraction: float = 0.1,
        patience: int | None = 4,
        random_state: int | np.random.RandomState | None = None,
        device: str = "auto",
        cuda_graphs: bool = False,
        cache: bool | FilePath = True,
        checkpoint: FilePath | None = None,
        verbose: bool | None = None,
    ) -> None:
        # scikit-learn reads parameters from the signature, so it must list them all.
        given = dict(locals())
        super().__init__(**{name: given[name] for name in ChannelTagger._get_param_names()})
        self.members = members

    def _members(self) -> int:
        return self.members

    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        from seq_metaphor.baselines.networks import WuNetwork

        return WuNetwork(shape, fast=fast)

    def _prepare(self, networks: Sequence["nn.Module"], corpus: "Corpus", seed: int) -> None:
        from seq_metaphor.baselines.networks import find_clusters

        find_clusters(networks, corpus.features, seed)
