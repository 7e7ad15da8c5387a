"""Static word vectors for someone who has no GloVe file."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from figcorpus import InputError
from seq_metaphor.channels.base import Matrix, StaticChannel
from seq_metaphor.channels.bert import MOST_PIECES, network_of, spelling

if TYPE_CHECKING:
    from seq_metaphor.channels._hf import Network


class InputEmbeddings(StaticChannel):
    """The mean of a word's pieces in a transformers model's input embeddings.

    Args:
        model: A name on the Hugging Face hub, or a folder.
        dimensions: Keep at most so many principal components of the embeddings.
        revision: The hub model's branch, tag or commit.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "openai-community/gpt2",
        *,
        dimensions: int = 300,
        revision: str | None = None,
    ) -> None:
        self.model = model
        self.dimensions = dimensions
        self.revision = revision

    @property
    def width(self) -> int:
        return int(_components(network_of(self.model, self.revision), self.dimensions).shape[1])

    def vectors(self, words: Sequence[str]) -> Matrix:
        network = network_of(self.model, self.revision)
        table = _components(network, self.dimensions)
        matrix = np.empty((len(words), table.shape[1]), np.float32)
        for row, ids in enumerate(network.pieces(list(map(spelling, words)), MOST_PIECES)):
            matrix[row] = table[ids].mean(axis=0)
        return matrix


@lru_cache(maxsize=2)
def _components(network: "Network", dimensions: int) -> Matrix:
    if dimensions < 1:
        raise InputError(f"dimensions is {dimensions}. Give a number from 1 up.")
    table = network.model.get_input_embeddings().weight.detach().cpu().numpy().astype(np.float64)
    network.release()
    table -= table.mean(axis=0)
    axes = np.linalg.eigh(table.T @ table).eigenvectors[:, ::-1][:, :dimensions]
    # An axis has no sign of its own, and a saved model needs the same one on every machine.
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return np.asarray(table @ axes, np.float32)
