"""Weights are stored as int8 with a scale for each row, and computed with as float32.

Integer arithmetic would scale activations over a whole batch, and so make a sentence's scores
depend on its neighbours.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

__all__: list[str] = []

Arrays = dict[str, NDArray[Any]]
SCALE = ".scale"


def quantise(weights: Mapping[str, NDArray[Any]]) -> Arrays:
    """Round the encoder's matrices. Vectors and the heads are small, and stay exact."""
    stored: Arrays = {}
    for name, array in weights.items():
        if array.ndim == 2 and name.startswith("encoder.") and "token_type" not in name:
            scale = np.maximum(np.abs(array).max(axis=1, keepdims=True), 1e-12) / 127
            stored[name] = np.round(array / scale).astype(np.int8)
            stored[name + SCALE] = scale.astype(np.float32)
        else:
            stored[name] = array.astype(np.float32)
    return stored


def dequantise(stored: Mapping[str, NDArray[Any]]) -> Arrays:
    """Return float32 weights under their names in the network."""
    return {
        name: array * stored[name + SCALE] if name + SCALE in stored else array
        for name, array in stored.items()
        if not name.endswith(SCALE)
    }
