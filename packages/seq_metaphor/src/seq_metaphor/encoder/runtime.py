"""Running the network: onnxruntime on the CPU, torch on a GPU."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from figcorpus import InputError
from seq_metaphor.batching import equal_length_batches
from seq_metaphor.encoder.base import base_weights
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.pieces import Batch
from seq_metaphor.encoder.weights import merged
from seq_metaphor.extras import require_torch

# The logits (windows, words, columns) of `TaggerConfig.heads` side by side, and each word's vector.
Outputs = tuple[NDArray[np.float32], NDArray[np.float32]]
DEVICES = ("auto", "cpu", "cuda")
_MOST_THREADS = 8
_BATCH_PIECES = 384  # A batch of `small` then fits in one core's CPU cache.


class Runtime(Protocol):
    """A backend that runs the network on batches."""

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        """Group windows into batches by their lengths, and yield each batch's indices."""

    def predict(self, batch: Batch, width: int) -> Outputs:
        """Run one batch. Each word's vector is cut to its first `width` values."""


class OnnxRuntime:
    """Runs the folder's graph over the folder's weights."""

    def __init__(self, stored: StoredTagger) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # `run_batches` runs batches in parallel instead.
        options.enable_mem_pattern = False  # It would plan anew for nearly every batch's shape.
        arrays = stored.arrays
        if stored.config.adapters:
            arrays = merged(base_weights(stored.config), arrays)
        # The session may point into these arrays, so they must live as long as it does.
        self._weights = [onnxruntime.OrtValue.ortvalue_from_numpy(a) for a in arrays.values()]
        options.add_external_initializers(list(arrays), self._weights)
        self._session = onnxruntime.InferenceSession(
            stored.graph,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["BiasGeluFusion"],  # Slower than its two parts.
        )
        self._inputs = [each.name for each in self._session.get_inputs()]

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        return equal_length_batches(lengths, pieces=_BATCH_PIECES)

    def predict(self, batch: Batch, width: int) -> Outputs:
        inputs = {name: getattr(batch, name) for name in self._inputs}
        logits, vectors = self._session.run(["logits", "vectors"], inputs)
        return logits, vectors[..., :width]


def run_batches(
    runtime: Runtime, batches: Sequence[Callable[[], Batch]], width: int
) -> Iterator[Outputs]:
    """Build and run batches, and yield their outputs in order.

    onnxruntime gets a batch for each core. That is faster than sharing each small matrix product
    among the cores, and far faster when other programs want them too.
    """
    threads = min(len(batches), _usable_cores()) if isinstance(runtime, OnnxRuntime) else 1
    if threads < 2:
        yield from (runtime.predict(build(), width) for build in batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(lambda build: runtime.predict(build(), width), batches)


def _usable_cores() -> int:
    """Return the thread count: NONLITERAL_THREADS if it is set, or else the usable cores."""
    if (share := os.environ.get("NONLITERAL_THREADS", "")).isdecimal() and int(share):
        return int(share)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def open_runtime(stored: StoredTagger, device: str) -> Runtime:
    """Start a runtime.

    For a model without adapters, "auto" is the CPU, which finishes most inputs before torch has
    loaded. For adapters on a large one, it is a GPU where torch finds one.
    """
    if device not in DEVICES:
        raise InputError(f'There is no device "{device}". Choose from {", ".join(DEVICES)}.')
    if device == "cpu" or (device == "auto" and not (stored.config.adapters and _may_have_gpu())):
        return OnnxRuntime(stored)
    require_torch("The device cuda")
    from seq_metaphor.devices import torch_device
    from seq_metaphor.encoder.torch_backend.network import TaggerNetwork

    target = torch_device(device)
    if target.type == "cpu":
        return OnnxRuntime(stored)
    return TaggerNetwork.from_stored(stored).for_prediction(target)


def _may_have_gpu() -> bool:
    """Guess whether a GPU is usable, without importing torch, which takes seconds."""
    return bool(shutil.which("nvidia-smi") and find_spec("torch") and find_spec("transformers"))
