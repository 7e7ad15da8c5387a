"""From the shared options to a pipeline."""

import gc
from collections.abc import Sequence
from pathlib import Path

from idiom_fusion import read_idioms
from nonliteral.pipeline import Pipeline


def load_pipeline(
    model: str, *, device: str, threshold: float | None, idioms: Sequence[Path]
) -> Pipeline:
    """Open a model, with the idioms of every ``--idioms`` file."""
    extra = [idiom for path in idioms for idiom in read_idioms(path)]
    # The spotter is many objects that last until exit, so the garbage collector can skip them.
    gc.disable()
    try:
        return Pipeline.load(model, device=device, threshold=threshold, idioms=extra)
    finally:
        gc.freeze()
        gc.enable()
