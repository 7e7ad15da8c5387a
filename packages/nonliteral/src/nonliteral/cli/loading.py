"""From the shared options to a pipeline."""

from collections.abc import Sequence
from pathlib import Path

from idiom_fusion import read_idioms
from nonliteral.pipeline import Pipeline


def load_pipeline(
    model: str, *, device: str, threshold: float | None, idioms: Sequence[Path]
) -> Pipeline:
    """Open a model, with the idioms of every ``--idioms`` file."""
    extra = [idiom for path in idioms for idiom in read_idioms(path)]
    return Pipeline.load(model, device=device, threshold=threshold, idioms=extra)
