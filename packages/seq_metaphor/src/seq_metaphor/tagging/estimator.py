"""The estimator that GEB and its baselines all are."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from figcorpus.metrics import Confusion
from figcorpus.model_folders import CARD, replacing_model
from seq_metaphor.abstractness import read_abstractness
from seq_metaphor.channels import Channel, FeatureCache
from seq_metaphor.extras import require_torch
from seq_metaphor.tagging import recipes
from seq_metaphor.tagging.inputs import Inputs, Shape
from seq_metaphor.tagging.parameters import check_parameters
from seq_metaphor.tagging.rows import (
    GivenLabels,
    GivenSentences,
    PosTagger,
    Row,
    as_rows,
    flat_labels,
    with_tags,
)

if TYPE_CHECKING:
    from torch import nn

    from seq_metaphor.tagging.batches import Corpus

FilePath = str | os.PathLike[str]
_SENTENCES_AT_ONCE = 2048


class ChannelTagger(BaseEstimator, ABC):  # type: ignore[misc]
    """A network over frozen channels that labels each word.

    A sentence is a list of words, or of (word, part of speech) pairs. Its labels are a list with
    1 for a metaphor, 0 for a literal word, and None for a word that is not to count.

    Args:
        channels: One or more of `seq_metaphor.channels`.
        pos: Read each word's part of speech.
        pos_tagger: A function from a list of words to their tags, for sentences without any.
        abstractness: Read each word's abstractness from this list: a file's path or a dict.
        recipe: "fast", or "reference" for the schedule and layers of the model's authors.
        epochs: The most epochs. This and the next two default to the recipe's.
        learning_rate: The highest learning rate.
        batch_size: In sentences.
        metaphor_weight: A metaphor's weight in the loss, against 1. By default its authors'.
        validation_fraction: The share of the sentences that picks the best epoch, unless `fit`
            is given others. It is trained on instead if it holds under ten metaphors.
        patience: Stop after so many epochs without a better F1. None never stops early.
        random_state: The seed.
        device: "auto" (a GPU if there is one), "cpu" or "cuda".
        cuda_graphs: On a GPU, record the training step as CUDA graphs.
        cache: Keep training sentences' features in the user's cache, in this folder, or not at all.
        checkpoint: A folder from which an interrupted `fit` goes on when it is called again.
        verbose: Show progress. By default, on a terminal only.

    Attributes:
        networks_: The torch modules: one, unless the model is an ensemble.
        history_: For each network and epoch, the "loss", the "seconds" that training took and,
            with validation, the "f1".
    """

    _REFERENCE: ClassVar[recipes.Recipe] = recipes.MAO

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

    def fit(
        self,
        X: GivenSentences,  # noqa: N803
        y: GivenLabels,
        *,
        validation: tuple[GivenSentences, GivenLabels] | None = None,
    ) -> Self:
        """Train. `validation` gives the sentences and labels that pick the best epoch."""
        for path in self._train(X, y, validation):
            path.unlink(missing_ok=True)
        return self

    def _train(
        self,
        sentences: GivenSentences,
        labels: GivenLabels,
        validation: tuple[GivenSentences, GivenLabels] | None,
    ) -> list[Path]:
        """Train, and return the checkpoints, which are needed until the model is safe."""
        require_torch(type(self).__name__)
        from seq_metaphor.tagging.fitting import fit_networks

        check_parameters(self)
        rows = self._tagged(as_rows(sentences))
        training, held_out = (rows, flat_labels(rows, labels)), None
        if validation is not None:
            others = self._tagged(as_rows(validation[0]))
            held_out = (others, flat_labels(others, validation[1]))
        scores = self.abstractness
        if isinstance(scores, str | os.PathLike):
            scores = read_abstractness(scores)
        recipe = self._recipe()
        inputs = Inputs(
            channels=list(map(clone, self.channels)),
            standardise=recipe.fast,
            tags=sorted({tag for row in rows for tag in row.tags or ()}) if self.pos else (),
            abstractness=None if scores is None else {w: float(s) for w, s in scores.items()},
        )
        self.networks_, self.history_, files = fit_networks(
            self, inputs, recipe, training, held_out
        )
        self._inputs, self._fast = inputs, recipe.fast
        return files

    def predict_proba(self, X: GivenSentences) -> list[NDArray[np.float64]]:  # noqa: N803
        """Return an array (words, 2) for each sentence: literal, then metaphor."""
        check_is_fitted(self)
        from seq_metaphor.devices import torch_device
        from seq_metaphor.tagging.batches import Corpus
        from seq_metaphor.tagging.steps import probabilities

        rows, device = as_rows(X), torch_device(self.device)
        if self._inputs.tags:
            rows = self._tagged(rows, always=True)
        scores = [np.empty(0)]
        for start in range(0, len(rows), _SENTENCES_AT_ONCE):
            if part := [row for row in rows[start : start + _SENTENCES_AT_ONCE] if row.words]:
                cache = self._feature_cache()
                matrices = self._inputs.matrices(part, cache=cache, device=self.device)
                corpus = Corpus(matrices, [len(row.words) for row in part], None, device)
                each = [probabilities(network.to(device), corpus) for network in self.networks_]
                scores.append(np.mean(each, axis=0, dtype=np.float64))
        metaphor = np.concatenate(scores)
        ends = np.cumsum([len(row.words) for row in rows], dtype=int)
        return np.split(np.column_stack([1 - metaphor, metaphor]), ends)[:-1]

    def predict(self, X: GivenSentences) -> list[list[int]]:  # noqa: N803
        """Return a list of labels for each sentence."""
        return [(each[:, 1] >= 0.5).astype(int).tolist() for each in self.predict_proba(X)]

    def score(self, X: GivenSentences, y: GivenLabels) -> float:  # noqa: N803
        """Return F1 on the metaphors, over the labelled words."""
        sentences = list(X)
        true = flat_labels(as_rows(sentences), y).tolist()
        predicted = [label for labels in self.predict(sentences) for label in labels]
        pairs = zip(true, predicted, strict=True)
        return Confusion.of((t == 1, p == 1) for t, p in pairs if t >= 0).f1

    def save(self, folder: FilePath) -> None:
        """Write a model folder. It names the channels' files, and does not hold them."""
        check_is_fitted(self)
        from seq_metaphor.tagging.storage import card, write_tagger

        with replacing_model(Path(folder)) as draft:
            write_tagger(self, draft)
            (draft / CARD).write_text(card(self), encoding="utf-8")

    @classmethod
    def load(cls, folder: FilePath, **parameters: Any) -> Self:
        """Open a model folder.

        Args:
            folder: What `save` or ``nonliteral train --kind geb`` wrote.
            parameters: Those that a folder cannot hold, such as `device` and `pos_tagger`, and
                `channels` if their files have moved.
        """
        require_torch(cls.__name__)
        from seq_metaphor.tagging.storage import read_tagger

        return read_tagger(cls, Path(folder), parameters)

    @abstractmethod
    def _network(self, shape: Shape, *, fast: bool) -> "nn.Module":
        """Make an untrained network."""

    def _prepare(self, networks: Sequence["nn.Module"], corpus: "Corpus", seed: int) -> None:
        """Set what the networks take from the data before they are trained."""

    def _members(self) -> int:
        return 1

    def _recipe(self) -> recipes.Recipe:
        recipe = self._REFERENCE
        if self.recipe == "fast":  # The loss is a part of the model, not of its schedule.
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
