"""Records into a file or standard output, in any format."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TextIO

from figcorpus import InputError
from figcorpus.atomic import replacing_file
from nonliteral.formats import Format
from nonliteral.records.record import Provenance, Tagged


@dataclass(frozen=True, kw_only=True)
class WritingOptions:
    """What a writer may need to know beside the records.

    Attributes:
        headings: Whether the text view names each file.
        is_one_text: Whether the input is one running text, so that a table need not wait for
            further columns.
        group_by: The report's grouping: a column, "folder" or "file".
        provenance: The model that labelled files came from, if the user has named it.
    """

    headings: bool = False
    is_one_text: bool = False
    group_by: str | None = None
    provenance: Provenance | None = None
    warn: Callable[[str], None] = warnings.warn


class Writer(Protocol):
    """One format's writer. It is made from a text file and `WritingOptions`."""

    def write(self, record: Tagged) -> None:
        """Write the next record."""

    def close(self) -> None:
        """Finish the output, leaving the file open."""


def write_chunks(
    chunks: Iterable[Iterable[Tagged]], path: Path | None, kind: Format, options: WritingOptions
) -> None:
    """Write each chunk as it comes. A file is replaced only once all are written."""
    with replacing_file(path) if path else _standard_output() as file:
        writer: Writer = kind.load().Writer(file, options)
        for chunk in chunks:
            for record in chunk:
                writer.write(record)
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
            f"The output cannot be written: {error.strerror}. Check that the disk is not full."
        ) from error
