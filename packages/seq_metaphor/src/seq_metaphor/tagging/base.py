"""A tagger's parameters, fitted state and hooks: all that `fitting` and `storage` need of it."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from sklearn.base import BaseEstimator

from seq_metaphor.channels import Channel, FeatureCache
from seq_metaphor.tagging import recipes
from seq_metaphor.tagging.inputs import Inputs, Shape
from seq_metaphor.tagging.rows import PosTagger, Row, with_tags

if TYPE_CHECKING:
    from torch import nn

    from seq_metaphor.tagging.batches import Corpus

FilePath = str | os.PathLike[str]


class BaseTagger(BaseEstimator, ABC):  # type: ignore[misc]
    """Stores the parameters that `ChannelTagger` documents, and builds networks from them."""

    _REFERENCE: ClassVar[recipes.Recipe] = recipes.MAO
    networks_: list["nn.Module"]
    history_: list[list[dict[str, float]]]
    _inputs: Inputs
    _fast: bool

    def __init__(
        self,
        channels: Sequence[Channel] = (),
        *,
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
        self.channels = channels
        self.pos = pos
        self.pos_tagger = pos_tagger
        self.abstractness = abstractness
        self.recipe = recipe
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.metaphor_weight = metaphor_weight
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.random_state = random_state
        self.device = device
        self.cuda_graphs = cuda_graphs
        self.cache = cache
        self.checkpoint = checkpoint
        self.verbose = verbose

    @abstractmethod
    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        """Make an untrained network."""

    def _prepare(self, networks: Sequence["nn.Module"], corpus: "Corpus", seed: int) -> None:
        """Initialise any weights that depend on the data, before training."""

    def _members(self) -> int:
        return 1

    def _recipe(self) -> recipes.Recipe:
        recipe = self._REFERENCE
        if self.recipe == "fast":  # The class weight belongs to the model, so it is kept.
            recipe = replace(recipes.FAST, metaphor_weight=recipe.metaphor_weight)
        names = ("epochs", "learning_rate", "batch_size", "metaphor_weight")
        given = {name: getattr(self, name) for name in names}
        return replace(recipe, **{name: v for name, v in given.items() if v is not None})

    def _tagged(self, rows: list[Row], *, always: bool = False) -> list[Row]:
        return with_tags(rows, self.pos_tagger) if self.pos or always else rows

    def _feature_cache(self) -> FeatureCache | None:
        if isinstance(self.cache, str | os.PathLike):
            return FeatureCache(self.cache)
        return FeatureCache() if self.cache else None
