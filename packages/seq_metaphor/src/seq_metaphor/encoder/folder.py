"""A tagger on disk. ``docs/models.md`` describes the format."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path

import safetensors.numpy
from tokenizers import Tokenizer

from figcorpus import InputError
from figcorpus.model_folders import (
    CONFIG,
    REMEDY,
    interpreting,
    read_checked,
    read_config,
    write_model,
)
from seq_metaphor.encoder.base import FIRST_POSITION
from seq_metaphor.encoder.config import Adapters, TaggerConfig
from seq_metaphor.encoder.weights import Arrays

FORMAT_VERSION = 2
_KIND = "encoder"
_WEIGHTS = "model.safetensors"
_GRAPH = "graph.onnx"
_TOKENIZER = "tokenizer.json"


@dataclass(frozen=True, kw_only=True)
class StoredTagger:
    """A folder's contents. The graph holds no weights: both runtimes read them from `arrays`."""

    config: TaggerConfig
    tokenizer: Tokenizer
    arrays: Arrays
    graph: bytes

    @classmethod
    def read(cls, folder: Path) -> "StoredTagger":
        """Read a folder, verifying its format version and each file's checksum."""
        fields = read_config(folder, kind=_KIND, version=FORMAT_VERSION)
        with interpreting(folder):
            config = TaggerConfig(
                encoder=fields["encoder"],
                tags=tuple(fields["tags"]),
                threshold=fields["threshold"],
                idiom_threshold=fields.get("idiom_threshold", fields["threshold"]),
                window=fields["window"],
                adapters=Adapters(**fields["adapters"]) if fields.get("adapters") else None,
            )
        arrays = safetensors.numpy.load(read_checked(folder, _WEIGHTS, fields))
        with interpreting(folder):
            part = _misfit(config, arrays)
        if part:
            raise InputError(f"{folder / CONFIG} is damaged: its {part} have changed. {REMEDY}")
        tokenizer = Tokenizer.from_buffer(read_checked(folder, _TOKENIZER, fields))
        graph = read_checked(folder, _GRAPH, fields)
        return cls(config=config, tokenizer=tokenizer, arrays=arrays, graph=graph)

    def write(self, folder: Path) -> None:
        """Write every file but the card into an existing folder."""
        files = {
            _WEIGHTS: safetensors.numpy.save(self.arrays),
            _GRAPH: self.graph,
            _TOKENIZER: self.tokenizer.to_str().encode(),
        }
        fields = asdict(self.config)
        write_model(folder, kind=_KIND, version=FORMAT_VERSION, fields=fields, files=files)


def _misfit(config: TaggerConfig, arrays: Arrays) -> str | None:
    """Name a part of the config that the weights contradict. Not every config has a checksum."""
    for head in config.heads:
        if len(arrays[f"{head.output_layer}.bias"]) != head.width:
            return f"{head.name}s"
    layers = [int(found[1]) for name in arrays if (found := re.search(r"\.layer\.(\d+)", name))]
    if layers and max(layers) + 1 != config.encoder["num_hidden_layers"]:
        return "layers"
    is_whole = "encoder.embeddings.word_embeddings.weight" in arrays
    fits = (
        config.adapters.family in FIRST_POSITION and not is_whole if config.adapters else is_whole
    )
    return None if fits else "adapters"
