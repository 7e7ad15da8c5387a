"""The inputs of ``tag`` and ``report``, with their messages and their progress bar."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from figcorpus.readers.files import ReadingOptions
from nonliteral.cli.destination import checked_output
from nonliteral.cli.messages import complain, warn
from nonliteral.records.record import Tagged
from nonliteral.sources.files import list_files
from nonliteral.sources.inputs import Inputs

if TYPE_CHECKING:
    from nonliteral.pipeline import Pipeline

_BAR = "Tagging {percentage:3.0f}% {bar} {remaining} left"
_COUNT = "Tagged {n:,} sentences in {elapsed}"


def open_inputs(
    names: Sequence[str],
    output: Path | None,
    others: Sequence[Path],
    reading: Mapping[str, Any],
    **settings: Any,
) -> Inputs:
    """Check the options, and that the output is not one of the inputs or of the `others`."""
    options = ReadingOptions(**reading, warn=warn)
    target = checked_output(output, chain(list_files(names), others))
    return Inputs(names, options, on_error=complain, output=target, **settings)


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
