"""A tagger on disk. ``docs/models.md`` describes the format."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import safetensors.numpy
from tokenizers import Tokenizer

from figcorpus import InputError, read_text
from figcorpus.plaintext import unreadable
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.weights import Arrays

__all__: list[str] = []

FORMAT_VERSION = 1
_KIND = "encoder"
_CONFIG = "config.json"
_WEIGHTS = "model.safetensors"
_GRAPH = "graph.onnx"
_TOKENIZER = "tokenizer.json"
CARD = "README.md"
_REMEDY = "Copy the whole model folder again, or train it again."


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
        fields = _read_config(folder)
        try:
            checksums = {name: fields["sha256"][name] for name in (_WEIGHTS, _GRAPH, _TOKENIZER)}
            config = TaggerConfig(
                encoder=fields["encoder"],
                tags=tuple(fields["tags"]),
                threshold=fields["threshold"],
                window=fields["window"],
            )
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{folder / _CONFIG} is damaged ({error!r}). {_REMEDY}") from error
        files = {name: _read_checked(folder / name, digest) for name, digest in checksums.items()}
        arrays = safetensors.numpy.load(files[_WEIGHTS])
        if len(arrays["tag.2.bias"]) != len(config.tags):
            raise InputError(f"{folder / _CONFIG} is damaged: its tags have changed. {_REMEDY}")
        tokenizer = Tokenizer.from_buffer(files[_TOKENIZER])
        return cls(config=config, tokenizer=tokenizer, arrays=arrays, graph=files[_GRAPH])

    def write(self, folder: Path) -> None:
        """Write every file but the card into an existing folder."""
        files = {
            _WEIGHTS: safetensors.numpy.save(self.arrays),
            _GRAPH: self.graph,
            _TOKENIZER: self.tokenizer.to_str().encode(),
        }
        fields = {
            "format_version": FORMAT_VERSION,
            "kind": _KIND,
            **asdict(self.config),
            "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
        }
        files[_CONFIG] = (json.dumps(fields, indent=2) + "\n").encode()
        for name, data in files.items():
            (folder / name).write_bytes(data)


def is_replaceable(folder: Path) -> bool:
    """Tell whether writing a tagger here would destroy nothing but an earlier tagger."""
    if not folder.is_dir():
        return not folder.exists()
    names = {path.name for path in folder.iterdir()}
    return not names or (_GRAPH in names and names <= {_CONFIG, _WEIGHTS, _GRAPH, _TOKENIZER, CARD})


def _read_config(folder: Path) -> dict[str, Any]:
    path = folder / _CONFIG
    if not path.is_file():
        raise InputError(
            f"{folder} is not a model folder: it has no {_CONFIG}. "
            "Name a folder that `nonliteral train` wrote."
        )
    try:
        fields = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON. {_REMEDY}") from error
    if not isinstance(fields, dict) or not isinstance(fields.get("format_version"), int):
        raise InputError(
            f"{path} has no format_version. Name a folder that `nonliteral train` wrote."
        )
    if fields["format_version"] > FORMAT_VERSION or fields.get("kind") != _KIND:
        raise InputError(
            f'{folder} holds a model of kind "{fields.get("kind")}" in format '
            f'{fields["format_version"]}; this release reads kind "{_KIND}" up to format '
            f"{FORMAT_VERSION}. Upgrade nonliteral."
        )
    return fields


def _read_checked(path: Path, digest: str) -> bytes:
    try:
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"{path} is missing. {_REMEDY}") from error
    except OSError as error:
        raise unreadable(path, error) from error
    if hashlib.sha256(data).hexdigest() != digest:
        raise InputError(f"{path} is cut short or altered. {_REMEDY}")
    return data
