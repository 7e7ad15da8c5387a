"""ELMo, from AllenNLP's files."""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from figcorpus import InputError
from seq_metaphor.batching import like_length_batches
from seq_metaphor.channels.base import (
    Channel,
    Matrix,
    Sentences,
    check_sentences,
    digest,
    file_facts,
)
from seq_metaphor.extras import require_torch

if TYPE_CHECKING:
    import torch

    from seq_metaphor.channels._elmo_files import ElmoOptions
    from seq_metaphor.channels._elmo_network import ElmoNetwork

_BATCH_WORDS = 2048


class Elmo(Channel):
    """One layer of ELMo.

    Each sentence starts from a state of zeros. AllenNLP carries the state on from batch to batch,
    so its vectors depend on earlier calls.

    Args:
        options: The options file, in JSON.
        weights: The weights file, in HDF5.
        layer: 0 is the character encoder's vector, twice; 1 and 2 join the two directions' LSTM
            layers; "mean" averages all three.
    """

    def __init__(
        self,
        options: str | os.PathLike[str],
        weights: str | os.PathLike[str],
        *,
        layer: int | str = 1,
    ) -> None:
        self.options = options
        self.weights = weights
        self.layer = layer

    @property
    def width(self) -> int:
        return 2 * self._options().width

    def embed(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        if self.layer == "mean":
            return [stack.mean(axis=0) for stack in self.layers(sentences, device=device)]
        depth = self._options().depth
        if self.layer not in range(-depth - 1, depth + 1):
            raise InputError(f'ELMo has no layer {self.layer!r}. Choose 0 to {depth}, or "mean".')
        return [s[-1] for s in self._read(sentences, int(self.layer) % (depth + 1), device)]

    def layers(self, sentences: Sentences, *, device: str = "cpu") -> list[Matrix]:
        """Return an array (3, words, width) for each sentence."""
        return self._read(sentences, self._options().depth, device)

    def fingerprint(self) -> str:
        files = [
            file_facts(Path(path).expanduser(), "elmo") for path in (self.options, self.weights)
        ]
        return digest("elmo", files, str(self.layer))

    def release(self) -> None:
        _shared_network.cache_clear()

    def _options(self) -> "ElmoOptions":
        require_torch("The Elmo channel", "h5py")
        from seq_metaphor.channels._elmo_files import read_options

        file_facts(path := Path(self.options).expanduser(), "elmo")
        return read_options(path)

    def _read(self, sentences: Sentences, depth: int, device: str) -> list[Matrix]:
        check_sentences(sentences)
        options = self._options()
        from seq_metaphor.devices import torch_device

        facts = file_facts(Path(self.weights).expanduser(), "elmo")
        network = _shared_network(options, facts, torch_device(device))
        stacks: dict[int, Matrix] = {}
        lengths = [len(words) + 2 for words in sentences]
        for batch in like_length_batches(lengths, pieces=_BATCH_WORDS):
            chosen = [sentences[index] for index in batch]
            for index, stack in zip(batch, network.layers(chosen, depth), strict=True):
                stacks[index] = stack.cpu().numpy()
        return [stacks[index] for index in range(len(sentences))]


@lru_cache(maxsize=1)
def _shared_network(
    options: "ElmoOptions", facts: tuple[str, int, int], device: "torch.device"
) -> "ElmoNetwork":
    from seq_metaphor.channels._elmo_files import read_network

    return read_network(options, Path(facts[0]), device)
