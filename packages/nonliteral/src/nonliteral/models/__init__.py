"""The models that ship with the package."""

import json
import os
from pathlib import Path

from figcorpus import InputError

SHIPPED = ("small", "large")


def model_folder(model: str | os.PathLike[str]) -> Path:
    """Find a shipped model by name, or a folder. Nothing is ever looked up on a hub."""
    if model in SHIPPED:
        return Path(__file__).parent / model
    if not os.path.isdir(model):
        raise InputError(
            f'There is no model "{os.fspath(model)}". '
            f"Name {', '.join(SHIPPED)}, or a folder that `nonliteral train` wrote."
        )
    return Path(model)


def measured_scores(model: str) -> dict[str, float]:
    """Return a shipped model's test scores, as the benchmark wrote them. Others have none."""
    scores = json.loads(Path(__file__).with_name("scores.json").read_bytes())
    return {k: v for k, v in scores.get(model, {}).items() if isinstance(v, float)}
