"""The progress bar of ``tag`` and ``report``."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tqdm import tqdm

from nonliteral.records.record import Tagged
from nonliteral.sources.inputs import Inputs

if TYPE_CHECKING:
    from nonliteral.pipeline import Pipeline

_BAR = "Tagging {percentage:3.0f}% {bar} {remaining} left"
_COUNT = "Tagged {n:,} sentences in {elapsed}"


def chunks_with_progress(inputs: Inputs, pipeline: "Pipeline") -> Iterator[list[Tagged]]:
    """Tag the inputs. The bar goes by bytes, or for a pipe by sentences."""
    is_shown = sys.stderr is not None and sys.stderr.isatty()
    total = inputs.size() if is_shown and not inputs.has_pipe else 0
    look = _BAR if total else _COUNT
    with tqdm(total=total, bar_format=look, delay=1, leave=False, disable=not is_shown) as bar:
        for chunk in inputs.tagged_chunks(pipeline):
            bar.clear()  # The chunk may be printed on the same terminal.
            yield chunk
            bar.update(min(int(inputs.done), total) - bar.n if total else len(chunk))
