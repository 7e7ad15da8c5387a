"""Naming channels in a model's config, and knowing them again."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from figcorpus import InputError
from figcorpus.model_folders import CONFIG
from seq_metaphor.channels import Bert, Channel, Elmo, Glove, InputEmbeddings
from seq_metaphor.channels.base import Matrix

_CLASSES: dict[str, type[Channel]] = {c.__name__: c for c in (Bert, Elmo, Glove, InputEmbeddings)}
_PATHS = ("source", "options", "weights", "model")
_PROBE = ["The", "price", "of", "the", "water", "soared", ",", "and", "hopes", "faded", "."]
_TOLERANCE = 0.02


def describe(channel: Channel) -> dict[str, Any]:
    """Return a channel's class and parameters, with absolute paths and a pinned hub revision."""
    if type(channel) not in _CLASSES.values():
        return {"class": type(channel).__qualname__, "own": True}
    fields = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in channel.get_params(deep=False).items()
    }
    for name in fields.keys() & _PATHS:
        if not isinstance(fields[name], str | os.PathLike):
            fields[name] = None  # Vectors in memory, which the model's folder takes in.
        elif name != "model" or Path(fields[name]).expanduser().is_dir():
            fields[name] = str(Path(fields[name]).expanduser().absolute())
        else:
            from seq_metaphor.channels._hf import commit

            fields["revision"] = commit(os.fspath(fields[name]), fields["revision"])
    return {"class": type(channel).__name__, **fields}


def rebuild(description: Mapping[str, Any], vectors: Mapping[str, Matrix], folder: Path) -> Channel:
    """Make the channel that `describe` described. A file that has moved may be beside the model."""
    fields = dict(description)
    name = fields.pop("class")
    if fields.get("own"):
        raise InputError(
            f"{folder} learned from a channel of your own, {name}. Pass its channels to load."
        )
    for key in fields.keys() & _PATHS:
        if fields[key] is None:
            fields[key] = vectors
        elif (key != "model" or fields["revision"] is None) and not Path(fields[key]).exists():
            fields[key] = _beside(folder, fields[key])
    return _CLASSES[name](**fields)


def _beside(folder: Path, stored: str) -> str:
    name = stored.replace("\\", "/").rpartition("/")[2]
    if (path := folder.absolute().parent / name).exists():
        return str(path)
    raise InputError(
        f"{folder} needs {stored}, which does not exist. Put {name} beside the model's folder, or "
        f"write its new path into {folder / CONFIG}."
    )


def probe(channel: Channel) -> Matrix:
    """Return the channel's vectors for a fixed sentence."""
    return np.asarray(channel.embed([_PROBE])[0], np.float32)


def check_same(channels: Sequence[Channel], probes: Sequence[Matrix], folder: Path) -> None:
    """Refuse channels whose vectors a model never saw, as its scores would mean nothing."""
    if len(channels) != len(probes):
        raise InputError(f"{folder} learned from {len(probes)} channels. Pass as many.")
    for number, (channel, expected) in enumerate(zip(channels, probes, strict=True), start=1):
        found = probe(channel)
        allowed = _TOLERANCE * np.linalg.norm(expected)
        if found.shape != expected.shape or np.linalg.norm(found - expected) > allowed:
            raise InputError(
                f"Channel {number} ({type(channel).__name__}) gives other vectors than {folder} "
                f"learned from. Use the files that {folder / CONFIG} names, or train again."
            )
