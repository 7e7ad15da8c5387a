"""A fitted tagger on disk. ``docs/geb.md`` describes the format."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
import torch
from sklearn.base import clone

from figcorpus import InputError
from figcorpus import model_folders as folders
from seq_metaphor.channels import Channel
from seq_metaphor.channels.descriptions import check_same, describe, probe, rebuild
from seq_metaphor.tagging.base import BaseTagger
from seq_metaphor.tagging.inputs import Inputs

Tagger = TypeVar("Tagger", bound=BaseTagger)
FORMAT_VERSION = 1
KIND = "geb"
_WEIGHTS, _WORDS = "model.safetensors", "words.json"
# These say where and how a tagger runs, so they belong to the machine and not to the model.
_NOT_STORED = ("device", "cuda_graphs", "cache", "checkpoint", "verbose", "pos_tagger")
_STORED_APART = ("channels", "abstractness")


def write_tagger(tagger: BaseTagger, folder: Path, *, data_sets: Sequence[str] = ()) -> None:
    """Write all but the card into an existing folder. `data_sets` names the training data."""
    inputs = tagger._inputs
    arrays: dict[str, Any] = {
        f"network.{number}.{name}": tensor.cpu().numpy()
        for number, network in enumerate(tagger.networks_)
        for name, tensor in network.state_dict().items()
    }
    vocabularies = []
    for number, channel in enumerate(inputs.channels):
        arrays[f"scaling.{number}"] = inputs.scaling[number]
        arrays[f"probe.{number}"] = probe(channel)
        vocabularies.append(list(getattr(channel, "words_in_memory", tuple)()))
        if vocabularies[-1]:
            arrays[f"vectors.{number}"] = channel.vectors(vocabularies[-1])
    parameters = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in tagger.get_params(deep=False).items()
        if name not in _NOT_STORED + _STORED_APART
    }
    if not isinstance(parameters["random_state"], int):
        parameters["random_state"] = None
    fields = {
        "tagger": type(tagger).__name__,
        "parameters": parameters,
        "channels": [describe(channel) for channel in inputs.channels],
        "fast": tagger._fast,
        "tags": list(inputs.tags),
        "data_sets": list(data_sets),
        "history": tagger.history_,
    }
    words = {"abstractness": inputs.abstractness, "vocabularies": vocabularies}
    files = {
        _WEIGHTS: safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in arrays.items()}),
        _WORDS: json.dumps(words).encode(),
    }
    folders.write_model(folder, kind=KIND, version=FORMAT_VERSION, fields=fields, files=files)


def read_tagger(cls: type[Tagger], folder: Path, changes: dict[str, Any]) -> Tagger:
    """Read a folder, verifying its checksums and that the channels give the same vectors."""
    config = folders.read_config(folder, kind=KIND, version=FORMAT_VERSION)
    if config.get("tagger") != cls.__name__:
        raise InputError(
            f"{folder} holds a {config.get('tagger')}. Open it with that class's load."
        )
    arrays = safetensors.numpy.load(folders.read_checked(folder, _WEIGHTS, config))
    words = json.loads(folders.read_checked(folder, _WORDS, config))
    with folders.interpreting(folder):
        channels: list[Channel] = changes.get("channels") or [
            rebuild(
                each, dict(zip(vocabulary, arrays.get(f"vectors.{n}", ()), strict=True)), folder
            )
            for n, (each, vocabulary) in enumerate(
                zip(config["channels"], words["vocabularies"], strict=True)
            )
        ]
        tagger = cls(channels, abstractness=words["abstractness"], **config["parameters"])
        numbers = range(len(config["channels"]))
        probes = [arrays[f"probe.{number}"] for number in numbers]
        scaling = [arrays[f"scaling.{number}"] for number in numbers]
        tagger.history_, fast, tags = config["history"], config["fast"], list(config["tags"])
    tagger.set_params(**changes)
    check_same(channels, probes, folder)
    tagger._inputs = Inputs(
        channels=list(map(clone, channels)),
        tags=tags,
        abstractness=words["abstractness"],
        scaling=scaling,
    )
    members = {name.split(".")[1] for name in arrays if name.startswith("network.")}
    with torch.random.fork_rng(devices=[]):
        tagger.networks_ = [tagger._network(tagger._inputs.shape, fast=fast) for _ in members]
    with folders.interpreting(folder):
        for number, network in enumerate(tagger.networks_):
            for name, tensor in network.state_dict().items():
                tensor.numpy()[:] = arrays[f"network.{number}.{name}"].reshape(tensor.shape)
    tagger._fast = fast
    return tagger


def card(tagger: BaseTagger) -> str:
    """Return a generic model card, for a tagger whose training data is not known."""
    best = [max(each["f1"] for each in h) for h in tagger.history_ if "f1" in h[0]]
    lines = [
        f"# A {type(tagger).__name__}",
        "",
        f"Open it with `{type(tagger).__name__}.load`. `config.json` lists its parameters and "
        "names its channels, whose files are not a part of this folder. It knows only the "
        "kind of text that it learned from, and carries that data's terms.",
    ]
    if best:
        lines += ["", f"F1 on the sentences that picked its epoch: {100 * np.mean(best):.1f}."]
    return "\n".join(lines) + "\n"
