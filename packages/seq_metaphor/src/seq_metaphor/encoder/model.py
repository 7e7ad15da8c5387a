"""A trained encoder tagger, ready to score sentences."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import regex
from numpy.typing import NDArray

from figcorpus.spelling import is_wordlike
from seq_metaphor.batching import like_length_batches
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.pieces import PieceEncoder
from seq_metaphor.encoder.runtime import Runtime, open_runtime, run_batches

__all__ = ["EncoderModel", "WordScores"]

_BATCH_PIECES = {"cpu": 192, "auto": 192, "cuda": 16_384}
_PUNCTUATION = regex.compile(r"[[\p{P}`]--[%&#@]]+", regex.V1)


@dataclass(frozen=True, slots=True, eq=False)
class WordScores:
    """What the three heads say about one sentence."""

    metaphor: NDArray[np.float64]  # (words,): the probability that each word is a metaphor
    tags: tuple[str, ...]
    _idiom_logits: NDArray[np.float32]

    def figurative(self, positions: Sequence[int]) -> float:
        """Return the probability that the idiom made of these words is meant figuratively."""
        return float(_sigmoid(self._idiom_logits[list(positions)].mean(keepdims=True))[0])


class EncoderModel:
    """Scores metaphor, part of speech and idiom use in one encoder pass. Make one with `load`."""

    def __init__(
        self, config: TaggerConfig, pieces: PieceEncoder, runtime: Runtime, device: str
    ) -> None:
        self._config = config
        self._pieces = pieces
        self._runtime = runtime
        self._batch_pieces = _BATCH_PIECES[device]
        self._reopen: partial[EncoderModel] | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It never changes, so the clones of an estimator that holds it can share it.

    def __reduce__(self) -> tuple[Any, ...]:
        """Reach a worker process as the name of the folder, which is opened again there."""
        if self._reopen is None:
            raise TypeError("Only a model that was loaded from a folder can go to another process.")
        return self._reopen, ()

    @classmethod
    def load(cls, folder: str | os.PathLike[str], *, device: str = "auto") -> "EncoderModel":
        """Open a folder that training wrote, on "auto", "cpu" or "cuda".

        Raises:
            InputError: The folder is missing, damaged or too new, or the device is not there.
        """
        stored = StoredTagger.read(Path(folder))
        pieces = PieceEncoder(stored.tokenizer, window=stored.config.window)
        model = cls(stored.config, pieces, open_runtime(stored, device), device)
        model._reopen = partial(cls.load, Path(folder).absolute(), device=device)
        return model

    @property
    def threshold(self) -> float:
        """The score from which the model's makers count a reading as figurative."""
        return self._config.threshold

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        """Score sentences of any length, each a list of words, independently of each other."""
        return [scores for scores, _ in self._run(sentences, keep_vectors=False)]

    def embed(self, sentences: Sequence[Sequence[str]]) -> list[NDArray[np.float32]]:
        """Return the encoder's top layer: an array (words, width) for each sentence."""
        return [vectors for _, vectors in self.predict_and_embed(sentences)]

    def predict_and_embed(
        self, sentences: Sequence[Sequence[str]]
    ) -> list[tuple[WordScores, NDArray[np.float32]]]:
        """Give each sentence what `predict` and `embed` would, in one pass."""
        return self._run(sentences, keep_vectors=True)

    def _run(
        self, sentences: Sequence[Sequence[str]], *, keep_vectors: bool
    ) -> list[tuple[WordScores, NDArray[np.float32]]]:
        """Make one pass. Vectors that are not kept have no width."""
        if any(isinstance(words, str) for words in sentences):
            raise TypeError("Each sentence must be a list of words, not a string.")
        width = 2 + len(self._config.tags)
        logits = [np.empty((len(words), width), np.float32) for words in sentences]
        hidden = self._config.encoder["hidden_size"] if keep_vectors else 0
        vectors = [np.empty((len(words), hidden), np.float32) for words in sentences]
        owned = [(i, w) for i, words in enumerate(sentences) for w in self._pieces.windows(words)]
        lengths = [window.length for _, window in owned]
        groups = [
            [owned[index] for index in indices]
            for indices in like_length_batches(lengths, pieces=self._batch_pieces)
        ]
        batches = [partial(self._pieces.batch, [window for _, window in g]) for g in groups]
        for chosen, outputs in zip(groups, run_batches(self._runtime, batches), strict=True):
            for (owner, window), its_logits, its_vectors in zip(chosen, *outputs, strict=True):
                first, last = window.kept.start, window.kept.stop
                kept = slice(first - window.start, last - window.start)
                logits[owner][first:last] = its_logits[kept]
                vectors[owner][first:last] = its_vectors[kept, :hidden]
        return list(zip(map(self._scores, sentences, logits), vectors, strict=True))

    def _scores(self, words: Sequence[str], logits: NDArray[np.float32]) -> WordScores:
        metaphor = _sigmoid(logits[:, 0])
        tags = [self._config.tags[index] for index in logits[:, 2:].argmax(axis=1)]
        # The heads learn from words only. A mark is never a metaphor, and Unicode gives its class.
        for position, word in enumerate(words):
            if not is_wordlike(word):
                metaphor[position] = 0
                tags[position] = "PUNCT" if _PUNCTUATION.fullmatch(word) else "SYM"
        return WordScores(metaphor, tuple(tags), logits[:, 1])


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)
