"""The output of ``nonliteral tag``: tagged sentences into a file, or standard output."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TextIO

from figcorpus import InputError
from figcorpus.atomic import replacing_file
from nonliteral.exports.entries import Tagged
from nonliteral.writers import Writer


def write_chunks(
    chunks: Iterator[Sequence[Tagged]], output: Path | None, writer_for: Callable[[TextIO], Writer]
) -> None:
    """Write each chunk as it comes. If none does, an earlier output stays as it is."""
    first = next(chunks, None)
    if first is None:
        return
    with replacing_file(output) if output else _standard_output() as file:
        writer = writer_for(file)
        for chunk in chain([first], chunks):
            for document, number, sentence in chunk:
                writer.write(document, number, sentence)
            file.flush()
        writer.close()


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    try:
        yield sys.stdout
    except BrokenPipeError:  # The reader has all that it wants, as with `| head`.
        return
    except OSError as error:
        raise InputError(
            f"The output cannot be written: {error.strerror}. Check that the disk has room."
        ) from error
