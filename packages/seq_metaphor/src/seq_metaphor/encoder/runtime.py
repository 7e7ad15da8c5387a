"""Running the network: onnxruntime on the CPU, torch on a GPU."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from figcorpus import InputError
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.pieces import Batch
from seq_metaphor.extras import require_torch

__all__: list[str] = []

# Logits (windows, words, 2 + tags): metaphor, idiom, then each tag. Then each word's vector.
Outputs = tuple[NDArray[np.float32], NDArray[np.float32]]
Runtime = Callable[[Batch], Outputs]
DEVICES = ("auto", "cpu", "cuda")
_MOST_THREADS = 8


class OnnxRuntime:
    """Runs the folder's graph over the folder's weights."""

    def __init__(self, stored: StoredTagger) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # The cores share the batches instead: see `run_batches`.
        # The session may point into these arrays, so they must live as long as it does.
        self._weights = [
            onnxruntime.OrtValue.ortvalue_from_numpy(a) for a in stored.arrays.values()
        ]
        options.add_external_initializers(list(stored.arrays), self._weights)
        self._session = onnxruntime.InferenceSession(
            stored.graph, options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, batch: Batch) -> Outputs:
        logits, vectors = self._session.run(["logits", "vectors"], batch._asdict())
        return logits, vectors


def run_batches(runtime: Runtime, batches: Sequence[Callable[[], Batch]]) -> Iterator[Outputs]:
    """Build and run batches, and yield their outputs in order.

    onnxruntime gets a batch for each core. That is faster than sharing each small matrix product
    among the cores, and far faster when other programs want them too.
    """
    threads = min(len(batches), _usable_cores()) if isinstance(runtime, OnnxRuntime) else 1
    if threads < 2:
        yield from (runtime(build()) for build in batches)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(lambda build: runtime(build()), batches)


def _usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def open_runtime(stored: StoredTagger, device: str) -> Runtime:
    """Start a runtime. "auto" is the CPU, which finishes most inputs before torch has loaded."""
    if device not in DEVICES:
        raise InputError(f'There is no device "{device}". Choose from {", ".join(DEVICES)}.')
    if device != "cuda":
        return OnnxRuntime(stored)
    require_torch("The device cuda")
    from seq_metaphor.devices import torch_device
    from seq_metaphor.encoder.training.network import TaggerNetwork

    target = torch_device(device)
    return TaggerNetwork.from_stored(stored).to(target).predict
