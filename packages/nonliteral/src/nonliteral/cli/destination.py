"""Where a command may write: never over one of its inputs."""

import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from figcorpus import InputError
from figcorpus.readers.files import STANDARD_INPUT

_STANDARD_OUTPUT = ("-", "/dev/stdout")


def checked_output(output: Path | None, inputs: Iterable[str | Path]) -> Path | None:
    """Return the file to write, or None for standard output."""
    if output is None or output.as_posix() in _STANDARD_OUTPUT:
        if sys.stdout is None:
            raise InputError("Standard output is closed. Give -o the name of a file.")
        # With `>>`, a file that is read as it grows would never end.
        if (same := _same_file(_status(sys.stdout), inputs)) is not None:
            raise InputError(
                f"The output goes to {'standard input' if same == STANDARD_INPUT else same}, "
                "which is also an input. Send it to another name or folder."
            )
        return None
    if os.path.isdir(output):
        raise InputError(f"{output} is a folder. Give -o the name of a file.")
    if not os.path.isdir(output.parent):
        raise InputError(f"The folder of {output} does not exist. Make it first.")
    if _same_file(_status(output), inputs) is not None:
        raise InputError(f"{output} is also an input. Give -o another name or folder.")
    return output


def _same_file(output: os.stat_result | None, inputs: Iterable[str | Path]) -> str | Path | None:
    if output is None or not stat.S_ISREG(output.st_mode):
        return None
    for name in inputs:
        status = _status(sys.stdin if name == STANDARD_INPUT else name)
        if status and os.path.samestat(status, output):
            return name
    return None


def _status(file: str | Path | TextIO | None) -> os.stat_result | None:
    try:
        return os.stat(file if isinstance(file, str | Path) else file.fileno()) if file else None
    except (OSError, ValueError):
        return None
