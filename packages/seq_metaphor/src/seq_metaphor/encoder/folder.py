"""A tagger on disk. ``docs/models.md`` describes the format."""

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
from seq_metaphor.encoder.config import Adapters, TaggerConfig
from seq_metaphor.encoder.weights import Arrays

__all__: list[str] = []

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
        """Read a folder, checking its format and that every file is whole."""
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
        if len(arrays["tag.2.bias"]) != len(config.tags):
            raise InputError(f"{folder / CONFIG} is damaged: its tags have changed. {REMEDY}")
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
