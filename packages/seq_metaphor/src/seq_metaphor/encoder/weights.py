"""How weights are rounded: as stored, and as the integer arithmetic of the graph wants them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
SCALE = ".scale"
# A layer's inputs are divided by this vector and its matrix multiplied by it, which moves a few
# huge dimensions out of the way of the rounding (SmoothQuant; Xiao et al., 2023).
SMOOTHING = ".smoothing"
ADAPTER_SCALE = 2
# Without VNNI, x86 adds pairs of products in 16 bits. Weights of 7 bits cannot overflow that, so
# every processor computes the same integers.
_LARGEST_FACTOR = 63


def quantise(weights: Mapping[str, NDArray[Any]]) -> Arrays:
    """Round the encoder's matrices, each row on its own scale. The rest stays exact."""
    stored: Arrays = {}
    for name, array in weights.items():
        if array.ndim == 2 and name.startswith("encoder.") and "token_type" not in name:
            stored |= _rounded(name, array * weights.get(name + SMOOTHING, np.float32(1)))
        else:
            stored[name] = array.astype(np.float32)
    return stored


def _rounded(name: str, array: NDArray[np.float32]) -> Arrays:
    largest = np.maximum(array.max(axis=1, keepdims=True), -array.min(axis=1, keepdims=True))
    scale = np.maximum(largest, 1e-12) / (127 if "embeddings" in name else _LARGEST_FACTOR)
    array /= scale
    return {name: np.rint(array, out=array).astype(np.int8), name + SCALE: scale}


def dequantise(stored: Mapping[str, NDArray[Any]]) -> Arrays:
    """Return float32 weights under their names in the network."""
    return {
        name: array * stored[name + SCALE] / stored.get(name + SMOOTHING, np.float32(1))
        if name + SCALE in stored
        else array.astype(np.float32)
        for name, array in stored.items()
        if not name.endswith((SCALE, SMOOTHING))
    }


def merged(base: Mapping[str, NDArray[Any]], adapted: Mapping[str, NDArray[Any]]) -> Arrays:
    """Add adapters into an encoder's weights, and round the sum, one matrix at a time."""
    own = {name: array.astype(np.float32) for name, array in adapted.items()}
    arrays: Arrays = {}
    for name, array in base.items():
        layer = name.removesuffix("weight")
        if layer + "up" in own:
            array = array + (ADAPTER_SCALE * own.pop(layer + "up")) @ own.pop(layer + "down")
        smoothing = {name + SMOOTHING: own[name + SMOOTHING]} if name + SMOOTHING in own else {}
        arrays |= quantise({name: array, **smoothing})
    return arrays | own
