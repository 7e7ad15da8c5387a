"""Models on disk: JSON for their structure and safetensors for their arrays, never a pickle."""

import json
import os
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy
from scipy.sparse import csr_array
from sklearn.frozen import FrozenEstimator

from figcorpus import InputError
from figcorpus.datasets import IdiomPassage
from figcorpus.model_folders import (
    interpreting,
    read_checked,
    read_config,
    replacing_model,
    write_model,
)
from idiom_fusion.encoders import Encoder
from idiom_fusion.lazy_imports import import_public
from idiom_fusion.usage import Usage

FORMAT_VERSION = 1
_KIND = "idiom_fusion"
_STATE, _ARRAYS = "state.json", "arrays.safetensors"


class Storable:
    """Adds `save` and `load` to a class that implements `_state` and `_from_state`."""

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write a model folder. It may replace only an empty folder or an earlier model.

        An encoder is not written: `load` takes it again.
        """
        writer = _Writer()
        state = json.dumps(writer.write(self)).encode()
        files = {_STATE: state, _ARRAYS: safetensors.numpy.save(writer.arrays)}
        fields = {"class": type(self).__name__}
        with replacing_model(Path(folder)) as temporary:
            write_model(temporary, kind=_KIND, version=FORMAT_VERSION, fields=fields, files=files)

    @classmethod
    def load(cls, folder: str | os.PathLike[str], *, encoder: Encoder | None = None) -> Self:
        """Read what `save` wrote. A model with a contextual voter needs the same `encoder` again.

        Raises:
            InputError: The folder is missing, damaged, too new or holds another class, or the
                encoder is not the one that the model was fitted with.
        """
        path = Path(folder)
        config = read_config(path, kind=_KIND, version=FORMAT_VERSION)
        with interpreting(path):
            arrays = safetensors.numpy.load(read_checked(path, _ARRAYS, config))
            state = json.loads(read_checked(path, _STATE, config))
            model = _Reader(path, arrays, encoder).read(state)
        if not isinstance(model, cls):
            name = type(model).__name__
            raise InputError(f"{path} holds a {name}, not a {cls.__name__}. Use {name}.load.")
        return model

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        raise NotImplementedError


class _Writer:
    """Turns values into JSON. Each JSON object has one key, which names the value's type."""

    def __init__(self) -> None:
        self.arrays: dict[str, Any] = {}
        self._models: dict[int, int] = {}

    def write(self, value: Any) -> Any:
        match value:
            case np.generic():
                return value.item()
            case None | bool() | int() | float() | str():
                return value
            case list():
                return [self.write(each) for each in value]
            case tuple() | range():
                return {"tuple": self.write(list(value))}
            case dict():
                return {"dict": {key: self.write(each) for key, each in value.items()}}
            case os.PathLike():
                return os.fspath(value)
            case np.ndarray() if value.dtype.kind in "OU":  # Passages, as a parameter.
                return self.write(value.tolist())
            case np.ndarray():
                self.arrays[str(len(self.arrays))] = np.ascontiguousarray(value)
                return {"array": str(len(self.arrays) - 1)}
            case np.random.RandomState():
                return None  # Fitting has advanced its state, so it could not repeat the fit.
            case csr_array():
                parts = [value.data, value.indices, value.indptr, value.shape]
                return {"sparse": self.write(parts)}
            case Usage() | IdiomPassage():
                return {"usage": [value.text, value.spans, value.idiom]}
            case FrozenEstimator():
                return {"frozen": self.write(value.estimator)}
            case Storable() if _public_class(type(value).__name__) is type(value):
                return self._model(value)
            case Encoder():
                return {"encoder": None}
        raise InputError(
            f"A {type(value).__name__} cannot be saved without a pickle. "
            "Only idiom_fusion's own estimators can: leave it out, or fit the model when needed."
        )

    def _model(self, model: Storable) -> Any:
        """Write a model once, however many others share it."""
        if id(model) in self._models:
            return {"same": self._models[id(model)]}
        number = self._models[id(model)] = len(self._models)
        return {"model": [number, type(model).__name__, self.write(model._state())]}


class _Reader:
    def __init__(self, folder: Path, arrays: dict[str, Any], encoder: Encoder | None) -> None:
        self._folder = folder
        self._arrays = arrays
        self._encoder = encoder
        self._models: dict[int, Storable] = {}

    def read(self, node: Any) -> Any:
        match node:
            case list():
                return [self.read(each) for each in node]
            case {"tuple": items}:
                return tuple(self.read(items))
            case {"dict": items}:
                return {key: self.read(each) for key, each in items.items()}
            case {"array": name}:
                return self._arrays[name]
            case {"sparse": parts}:
                data, indices, starts, shape = self.read(parts)
                matrix = csr_array((data, indices, starts), shape=shape)
                matrix.check_format()
                return matrix
            case {"usage": fields}:
                return Usage(*fields)
            case {"model": [number, name, state]}:
                self._models[number] = _public_class(name)._from_state(self.read(state))
                return self._models[number]
            case {"frozen": estimator}:
                return FrozenEstimator(self.read(estimator))
            case {"same": number}:
                return self._models[number]
            case {"encoder": _} if self._encoder is None:
                raise InputError(
                    f"{self._folder} has a contextual voter, whose encoder is not saved with it. "
                    "Pass the same one again: load(folder, encoder=...)."
                )
            case {"encoder": _}:
                return self._encoder
        return node


def _public_class(name: str) -> Any:
    """Look up a class among the package's own, the only ones that a folder can name."""
    found = import_public(name)
    return found if isinstance(found, type) and issubclass(found, Storable) else None
