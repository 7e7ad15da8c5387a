"""The scikit-learn interface that GEB and its baselines share."""

import os
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from figcorpus.metrics import Confusion
from figcorpus.model_folders import CARD, replacing_model
from seq_metaphor.abstractness import read_abstractness
from seq_metaphor.extras import require_torch
from seq_metaphor.tagging.base import BaseTagger, FilePath
from seq_metaphor.tagging.inputs import Inputs
from seq_metaphor.tagging.parameters import check_parameters
from seq_metaphor.tagging.rows import GivenLabels, GivenSentences, as_rows, flat_labels

_SENTENCES_AT_ONCE = 2048


class ChannelTagger(BaseTagger):
    """A network over frozen channels that labels each word.

    A sentence is a list of words, or of (word, part of speech) pairs. Its labels are a list with
    1 for a metaphor, 0 for a literal word, and None for a word that is not to count.

    Args:
        channels: One or more of `seq_metaphor.channels`.
        pos: Read each word's part of speech.
        pos_tagger: A function from a list of words to their tags, for sentences without any.
        abstractness: Read each word's abstractness from this list: a file's path or a dict.
        recipe: "fast", or "reference" for the schedule and layers of the model's authors.
        epochs: The maximum number of epochs. This and the next two default to the recipe's.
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
        checkpoint: A folder from which an interrupted `fit` resumes when it is called again.
        verbose: Show progress. By default, on a terminal only.

    Attributes:
        networks_: The torch modules: one, unless the model is an ensemble.
        history_: For each network and epoch, the "loss", the "seconds" that training took and,
            with validation, the "f1".
    """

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
        """Train, and return the checkpoint files, to be deleted once the model is saved."""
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
        """Write a model folder. It refers to the channels' files, and does not copy them."""
        check_is_fitted(self)
        from seq_metaphor.tagging.storage import card, write_tagger

        with replacing_model(Path(folder)) as temporary:
            write_tagger(self, temporary)
            (temporary / CARD).write_text(card(self), encoding="utf-8")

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
