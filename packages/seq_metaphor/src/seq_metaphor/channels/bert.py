"""A layer of a transformers encoder or language model."""

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from figcorpus import InputError
from figcorpus.spelling import plain_spelling
from seq_metaphor.batching import like_length_batches, overlapping_windows
from seq_metaphor.channels.base import Channel, Matrix, Sentences, check_sentences, digest
from seq_metaphor.extras import require_torch

if TYPE_CHECKING:
    from seq_metaphor.channels._hf import Network

_BATCH_PIECES = {"cpu": 768, "cuda": 16_384}
MOST_PIECES = 16
_MOST_CHARACTERS = 200
# Byte-level vocabularies know these without a space before them.
_ATTACHED = re.compile(r"[.,;:!?)\]}%]+|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)


class Bert(Channel):
    """One layer of any encoder or language model that transformers opens.

    A sentence longer than the model's window is read in overlapping windows.

    Args:
        model: A name on the Hugging Face hub, or a folder.
        layer: Counts from 1, as in the paper; 0 is the embeddings and -1 the top layer.
        pooling: A word's vector is that of its "first" piece, or the "mean" of its pieces.
        revision: The hub model's branch, tag or commit.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "google-bert/bert-large-cased",
        *,
        layer: int = -1,
        pooling: str = "first",
        revision: str | None = None,
    ) -> None:
        self.model = model
        self.layer = layer
        self.pooling = pooling
        self.revision = revision

    @property
    def width(self) -> int:
        return int(self._network().config.hidden_size)

    @property
    def depth(self) -> int:
        """The number of the top layer."""
        return self._network().depth

    def embed(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        return self.embed_together([self], sentences, device=device)[0]

    def layers(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        """Return an array (depth + 1, words, width) for each sentence; 0 is the embeddings."""
        return self._read(sentences, range(self.depth + 1), device)

    def fingerprint(self) -> str:
        layer = self._layer_number()
        from seq_metaphor.channels._hf import identity

        return digest(
            "bert", identity(os.path.expanduser(self.model), self.revision), layer, self.pooling
        )

    def release(self) -> None:
        self._network().release()

    def shares_pass(self, other: Channel) -> bool:
        return isinstance(other, Bert) and all(
            getattr(self, name) == getattr(other, name) for name in ("model", "revision", "pooling")
        )

    @classmethod
    def embed_together(
        cls, channels: Sequence[Self], sentences: Sentences, *, device: str = "cpu"
    ) -> list[list[Matrix]]:
        stacks = channels[0]._read(sentences, [each._layer_number() for each in channels], device)
        return [[stack[index] for stack in stacks] for index in range(len(channels))]

    def _network(self) -> "Network":
        return network_of(self.model, self.revision)

    def _layer_number(self) -> int:
        depth = self.depth
        if not (isinstance(self.layer, int | np.integer) and -depth - 1 <= self.layer <= depth):
            raise InputError(f"{self.model} has layers 0 to {depth}, so no layer {self.layer!r}.")
        return int(self.layer) % (depth + 1)

    def _read(self, sentences: Sentences, layers: Sequence[int], device: str) -> list[Matrix]:
        check_sentences(sentences)
        if self.pooling not in ("first", "mean"):
            raise InputError(f'There is no pooling "{self.pooling}". Choose from first, mean.')
        network = self._network()
        import torch

        from seq_metaphor.devices import torch_device

        target = torch_device(device)
        most = min(MOST_PIECES, network.room // 2)
        pieces = [network.pieces(list(map(spelling, words)), most) for words in sentences]
        windows = [
            (owner, seen, kept)
            for owner, words in enumerate(pieces)
            for seen, kept in overlapping_windows(list(map(len, words)), room=network.room)
        ]
        rows = [
            [*network.before, *(i for word in seen for i in pieces[owner][word]), *network.after]
            for owner, seen, _ in windows
        ]
        width = self.width
        stacks = [np.empty((len(layers), len(words), width), np.float32) for words in sentences]
        for batch in like_length_batches(list(map(len, rows)), pieces=_BATCH_PIECES[target.type]):
            ids = torch.zeros((len(batch), len(rows[batch[-1]])), dtype=torch.long)
            mask = torch.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(rows[index])] = torch.tensor(rows[index])
                mask[row, : len(rows[index])] = 1
            network.model.to(target)
            states = network.states(ids.to(target), mask.to(target), set(layers))
            stacked = torch.stack([states[layer] for layer in layers], dim=1).cpu().numpy()
            for index, state in zip(batch, stacked, strict=True):
                owner, seen, kept = windows[index]
                words = pieces[owner][seen.start : seen.stop]
                vectors = self._pool(state[:, len(network.before) :], words, network)
                first = kept.start - seen.start
                stacks[owner][:, kept.start : kept.stop] = vectors[:, first : first + len(kept)]
        return stacks

    def _pool(self, states: Matrix, words: list[list[int]], network: "Network") -> Matrix:
        """Turn (layers, pieces, width) into (layers, words, width)."""
        lengths = np.array(list(map(len, words)))
        starts = np.cumsum(lengths) - lengths
        if self.pooling == "first":
            return states[:, starts + list(map(network.first_piece, words))]
        sums = np.add.reduceat(states[:, : lengths.sum()], starts, axis=1)
        return np.asarray(sums / lengths[:, None], np.float32)


def network_of(model: str | os.PathLike[str], revision: str | None) -> "Network":
    """Open a model, or say that torch is missing."""
    require_torch(f"The encoder {model}")
    from seq_metaphor.channels._hf import open_network

    return open_network(model, revision)


def spelling(word: str) -> str:
    """Return a word as a tokenizer would meet it in running text."""
    plain = plain_spelling(word[:_MOST_CHARACTERS])
    return plain if _ATTACHED.fullmatch(plain) else " " + plain
