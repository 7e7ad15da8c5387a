"""A training run's state after a whole epoch, in one file."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from figcorpus.atomic import replacing_path


@dataclass
class Progress:
    """A record for each finished epoch, and the weights of the best one."""

    history: list[dict[str, float]] = field(default_factory=list)
    best: dict[str, Tensor] = field(default_factory=dict)


def save_checkpoint(
    path: Path, network: nn.Module, optimiser: torch.optim.Optimizer, progress: Progress
) -> None:
    """Replace the checkpoint."""
    parts = {"network": network.state_dict(), "best": progress.best}
    parts |= {str(number): state for number, state in optimiser.state_dict()["state"].items()}
    tensors = {
        f"{part}/{name}": tensor.detach().cpu().clone()
        for part, named in parts.items()
        for name, tensor in named.items()
        if tensor is not None
    }
    with replacing_path(path) as temporary:
        temporary.write_bytes(
            safetensors.torch.save(tensors, {"history": json.dumps(progress.history)})
        )


def load_checkpoint(path: Path, network: nn.Module, optimiser: torch.optim.Optimizer) -> Progress:
    """Put the run back where it stopped. Without a whole checkpoint, that is its start."""
    parts: dict[str, dict[str, Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            history = json.loads(file.metadata()["history"])
            for key in file.keys():  # noqa: SIM118
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
    except (FileNotFoundError, SafetensorError):
        return Progress()
    network.load_state_dict(parts.pop("network"))
    best = parts.pop("best", {})
    state = {int(number): named for number, named in parts.items()}
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return Progress(history, best)
