"""Opening a folder as the kind of model that it says it holds."""

from importlib import import_module
from pathlib import Path

from figcorpus import InputError
from figcorpus.model_folders import model_kind
from nonliteral.models.encoder import Model

# Each has a module beside this one, with a `load`. Only the one that is needed is imported.
_KINDS = ("encoder", "fusion", "geb")


def open_model(folder: Path, *, device: str) -> Model:
    """Open a folder that ``train`` wrote."""
    kind = model_kind(folder)
    if kind not in _KINDS:
        raise InputError(
            f'{folder} holds a model of kind "{kind}", which cannot tag text. Name a folder that '
            "`nonliteral train` wrote or, if a later release wrote this one: Upgrade nonliteral."
        )
    model: Model = import_module(f"nonliteral.models.{kind}").load(folder, device=device)
    return model
