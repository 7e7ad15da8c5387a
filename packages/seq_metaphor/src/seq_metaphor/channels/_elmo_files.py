"""AllenNLP's ELMo files: the options in JSON, and the weights in HDF5."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import torch

from figcorpus import InputError, read_text
from seq_metaphor.channels._elmo_network import Cell, ElmoNetwork, Highway


@dataclass(frozen=True, kw_only=True)
class ElmoOptions:
    """The facts that the weights' shapes do not give."""

    width: int  # of one direction
    depth: int
    filters: int
    highways: int
    characters: int
    activation: str
    cell_clip: float | None
    projection_clip: float | None
    skip: bool


def read_options(path: Path) -> ElmoOptions:
    """Read the options file."""
    text = read_text(path)
    try:
        fields = json.loads(text)
        lstm, cnn = fields["lstm"], fields["char_cnn"]
        return ElmoOptions(
            width=int(lstm["projection_dim"]),
            depth=int(lstm["n_layers"]),
            filters=len(cnn["filters"]),
            highways=int(cnn["n_highway"]),
            characters=int(cnn["max_characters_per_token"]),
            activation={"relu": "relu", "tanh": "tanh"}[cnn["activation"]],
            cell_clip=lstm.get("cell_clip"),
            projection_clip=lstm.get("proj_clip"),
            skip=bool(lstm["use_skip_connections"]),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not an ELMo options file ({error!r}). Name AllenNLP's options.json first, "
            "and its weights.hdf5 second."
        ) from error


def read_network(options: ElmoOptions, path: Path, device: torch.device) -> ElmoNetwork:
    """Read the weights file."""
    try:
        with h5py.File(path, "r") as file:
            network = _network(options, file, device)
    except (OSError, KeyError, RuntimeError) as error:
        raise InputError(
            f"{path} is not a whole ELMo weights file for these options ({error}). "
            "Fetch the two files again, as a pair."
        ) from error
    if network.projection[0].shape[1] != options.width:
        raise InputError(f"{path} has another width than the options. Name two files of one model.")
    return network


def _network(options: ElmoOptions, file: Any, device: torch.device) -> ElmoNetwork:
    def read(name: str) -> torch.Tensor:
        return torch.from_numpy(np.asarray(file[name], np.float32)).to(device)

    def linear(group: str, name: str) -> tuple[torch.Tensor, torch.Tensor]:
        return read(f"{group}/W_{name}"), read(f"{group}/b_{name}")

    def cell(direction: int, layer: int) -> Cell:
        group = f"RNN_{direction}/RNN/MultiRNNCell/Cell{layer}/LSTMCell"
        weights = read(f"{group}/W_0")
        return Cell(
            input=weights[: options.width],
            recurrent=weights[options.width :],
            bias=read(f"{group}/B"),
            projection=read(f"{group}/W_P_0"),
            cell_clip=options.cell_clip,
            projection_clip=options.projection_clip,
        )

    kernels = [linear("CNN", f"cnn_{number}") for number in range(options.filters)]
    return ElmoNetwork(
        characters=options.characters,
        embeddings=read("char_embed"),
        # (1, width, in, out) in the file; (out, in, width) in torch
        filters=[(weight[0].permute(2, 1, 0).contiguous(), bias) for weight, bias in kernels],
        activation=getattr(torch, options.activation),
        highways=[
            Highway(linear(f"CNN_high_{k}", "carry"), linear(f"CNN_high_{k}", "transform"))
            for k in range(options.highways)
        ],
        projection=linear("CNN_proj", "proj"),
        directions=[[cell(d, layer) for layer in range(options.depth)] for d in (0, 1)],
        skip=options.skip,
    )
