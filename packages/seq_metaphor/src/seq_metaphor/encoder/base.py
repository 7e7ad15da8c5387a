"""The public encoder under a model's adapters, which is fetched once and then kept."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from figcorpus import InputError
from seq_metaphor.encoder.config import Adapters, TaggerConfig
from seq_metaphor.encoder.weights import Arrays

_WEIGHTS = "model.safetensors"
_POSITIONS = "embeddings.position_embeddings.weight"
# RoBERTa is BERT with its positions counted from 2.
FIRST_POSITION = {"bert": 0, "roberta": 2}


def base_weights(config: TaggerConfig) -> Arrays:
    """Return the encoder's own weights, under their names in the network."""
    assert config.adapters
    path = _fetch(config.adapters)
    try:
        return as_network(safetensors.numpy.load_file(path), config, config.adapters.family)
    except (OSError, SafetensorError) as error:
        raise InputError(
            f"{path.resolve()} is damaged ({error}). Delete it, and it will be fetched again."
        ) from error


def as_network(weights: Mapping[str, NDArray[Any]], config: TaggerConfig, family: str) -> Arrays:
    """Rename a checkpoint's weights, and leave out the layers and heads that the tagger lacks."""
    layers = [f"encoder.layer.{n}." for n in range(config.encoder["num_hidden_layers"])]
    arrays = {}
    for key, array in weights.items():
        name = key.removeprefix(f"{family}.").replace(".gamma", ".weight").replace(".beta", ".bias")
        if name.startswith(("embeddings.", *layers)) and name.endswith((".weight", ".bias")):
            first = FIRST_POSITION[family] if name == _POSITIONS else 0
            arrays[f"encoder.{name}"] = array[first:].astype("float32", copy=False)
    return arrays


def _fetch(adapters: Adapters) -> Path:
    if os.path.isabs(adapters.encoder):
        if not (path := Path(adapters.encoder, _WEIGHTS)).is_file():
            raise InputError(f"The model's encoder, {path}, is missing. Put it back there.")
        return path

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(adapters.encoder, _WEIGHTS, revision=adapters.revision)
    if isinstance(cached, str):
        return Path(cached)
    print(f"Fetching {adapters.encoder}. It is kept for later runs.", file=sys.stderr)
    try:
        return Path(hf_hub_download(adapters.encoder, _WEIGHTS, revision=adapters.revision))
    except Exception as error:  # The client's errors have no common base, and change with it.
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        raise InputError(
            f"The model needs {adapters.encoder}, which is fetched once from the Hugging Face "
            f"hub, and that failed: {reason}. Check the connection and the room on the disk, or "
            "use the model small, which needs no download."
        ) from error
