"""A trained encoder tagger, ready to score sentences."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, Self

import numpy as np
import regex
from numpy.typing import NDArray

from figcorpus.spelling import is_wordlike
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.heads import split_logits
from seq_metaphor.encoder.pieces import PieceEncoder
from seq_metaphor.encoder.runtime import Runtime, open_runtime, run_batches

_PUNCTUATION = regex.compile(r"[[\p{P}`]--[%&#@]]+", regex.V1)


@dataclass(frozen=True, slots=True, eq=False)
class WordScores:
    """The heads' predictions for each word of one sentence."""

    metaphor: NDArray[np.float64]  # (words,): the probability that each word is a metaphor
    tags: tuple[str, ...]
    _idiom_logits: NDArray[np.float32]

    def figurative(self, positions: Sequence[int]) -> float:
        """Return the probability that the idiom made of these words is meant figuratively."""
        return float(_sigmoid(self._idiom_logits[list(positions)].mean(keepdims=True))[0])


class EncoderModel:
    """Scores metaphor, part of speech and idiom use in one encoder pass. Make one with `load`."""

    def __init__(self, config: TaggerConfig, pieces: PieceEncoder, runtime: Runtime) -> None:
        self._config = config
        self._pieces = pieces
        self._runtime = runtime
        self._reopen: partial[EncoderModel] | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It is immutable, so the clones of an estimator can share it.

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the model as its folder's path, so that a worker process loads it again."""
        if self._reopen is None:
            raise TypeError("Only a model that was loaded from a folder can go to another process.")
        return self._reopen, ()

    @classmethod
    def load(cls, folder: str | os.PathLike[str], *, device: str = "auto") -> "EncoderModel":
        """Open a folder that training wrote, on "auto", "cpu" or "cuda".

        Raises:
            InputError: The folder is missing, damaged or too new, or the device is not there.
        """
        model = open_stored(StoredTagger.read(Path(folder)), device)
        model._reopen = partial(cls.load, Path(folder).absolute(), device=device)
        return model

    @property
    def threshold(self) -> float:
        """The default score at or above which a word counts as a metaphor."""
        return self._config.threshold

    @property
    def idiom_threshold(self) -> float:
        """The default score at or above which an idiom counts as figurative."""
        return self._config.idiom_threshold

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
        """Run the network once. Without `keep_vectors`, the vectors have the shape (words, 0)."""
        if any(isinstance(words, str) for words in sentences):
            raise TypeError("Each sentence must be a list of words, not a string.")
        ends = [0, *accumulate(map(len, sentences))]
        hidden = self._config.encoder["hidden_size"] if keep_vectors else 0
        heads = self._config.heads
        logits = np.empty((ends[-1], sum(head.width for head in heads)), np.float32)
        vectors = np.empty((ends[-1], hidden), np.float32)
        owned = [
            (offset, window)
            for offset, words in zip(ends, sentences, strict=False)
            for window in self._pieces.windows(words)
        ]
        groups = [
            [owned[index] for index in indices]
            for indices in self._runtime.batches([window.length for _, window in owned])
        ]
        batches = [partial(self._pieces.batch, [window for _, window in g]) for g in groups]
        results = run_batches(self._runtime, batches, hidden)
        for chosen, outputs in zip(groups, results, strict=True):
            for (offset, window), its_logits, its_vectors in zip(chosen, *outputs, strict=True):
                first, last = window.kept.start, window.kept.stop
                kept = slice(first - window.start, last - window.start)
                logits[offset + first : offset + last] = its_logits[kept]
                if hidden:
                    vectors[offset + first : offset + last] = its_vectors[kept]

        named = split_logits(logits, heads)
        # The heads are trained on words only, so punctuation and symbols are labelled by rule.
        marks = np.fromiter(map(_mark, chain.from_iterable(sentences)), np.int64, ends[-1])
        metaphor = np.where(marks, 0, _sigmoid(named["metaphor"]))
        names = np.array([*self._config.tags, "SYM", "PUNCT"], object)
        tags = tuple(names[np.where(marks, marks, named["tag"].argmax(axis=1))])
        idiom = named["idiom"].copy()
        return [
            (WordScores(metaphor[part], tags[part], idiom[part]), vectors[part].copy())
            for part in map(slice, ends, ends[1:])
        ]


def open_stored(stored: StoredTagger, device: str) -> EncoderModel:
    """Build a model on a device from a folder's contents."""
    pieces = PieceEncoder(stored.tokenizer, window=stored.config.window)
    return EncoderModel(stored.config, pieces, open_runtime(stored, device))


@lru_cache(maxsize=20_000)
def _mark(word: str) -> int:
    """Return 0 for a word, -1 for punctuation and -2 for a symbol."""
    return 0 if is_wordlike(word) else -1 if _PUNCTUATION.fullmatch(word) else -2


def _sigmoid(logits: NDArray[np.float32]) -> NDArray[np.float64]:
    return np.asarray((1 + np.tanh(logits.astype(np.float64) / 2)) / 2)
