"""The models that ship with the package."""

import os
from pathlib import Path

from figcorpus import InputError

__all__: list[str] = []

_SHIPPED = ("small",)


def model_folder(model: str | os.PathLike[str]) -> Path:
    """Find a shipped model by name, or a folder. Nothing is ever looked up on a hub."""
    if model in _SHIPPED:
        return Path(__file__).parent / model
    if not os.path.isdir(model):
        raise InputError(
            f'There is no model "{os.fspath(model)}". '
            f"Name {', '.join(_SHIPPED)}, or a folder that `nonliteral train` wrote."
        )
    return Path(model)
