"""A run's input files, with their checksums."""

import hashlib
import os
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from figcorpus.readers.files import STANDARD_INPUT
from nonliteral.corpus.manifest import Input
from nonliteral.sources.files import list_sources

_Stamp = tuple[int, int, int]


@dataclass
class Sources:
    """The files in order. `failed` has the cause for each that cannot be opened, or listed."""

    names: Sequence[str]
    inputs: dict[str, Input] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    _stamps: dict[str, _Stamp] = field(default_factory=dict)

    def add(self, source: str) -> None:
        """Take a file's checksum."""
        try:
            status = os.stat(source)
            if not stat.S_ISREG(status.st_mode):
                raise _read_once(source)
            with open(source, "rb") as file:
                checksum = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            self.inputs[source] = Input("", 0)
            self.failed[source] = str(unreadable(source, error))
        else:
            self.inputs[source] = Input(checksum, status.st_size)
            self._stamps[source] = _stamp(status)

    def check_unchanged(self, source: str) -> None:
        """Refuse to put records under a checksum that is no longer the file's."""
        try:
            is_same = _stamp(os.stat(source)) == self._stamps[source]
        except OSError as error:
            raise unreadable(source, error) from error
        if not is_same:
            raise InputError(f"{source} changed during the run. Run the same command again.")


def find_sources(names: Sequence[str], output: Path, warn: Callable[[str], None]) -> Sources:
    """List the inputs as ``tag`` does, but each once, and without the output's own files."""
    inside = os.path.join(os.path.realpath(output), "")

    @cache
    def is_output(folder: str) -> bool:
        return os.path.join(os.path.realpath(folder), "").startswith(inside)

    sources, repeated = Sources(names), []
    for name in names:
        if name == STANDARD_INPUT:
            raise _read_once("Standard input")
        if is_output(name):
            raise InputError(f"The input {name} is within the output. Give -o another folder.")
        for source in list_sources([name]):
            if isinstance(source, InputError):
                earlier = sources.failed.get(name)
                sources.failed[name] = f"{earlier} {source}" if earlier else str(source)
            elif source in sources.inputs:
                repeated.append(source)
            elif not is_output(os.path.dirname(source)):
                sources.add(source)
    if repeated:
        others = f" and {len(repeated) - 1:,} more" if len(repeated) > 1 else ""
        warn(f"{repeated[0]}{others}: given more than once, but tagged once.")
    if not sources.inputs and not sources.failed:
        raise InputError(f"{names[0]} holds no files to tag, outside {output}. Check the folder.")
    return sources


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ino


def _read_once(name: str) -> InputError:
    return InputError(
        f"{name} can be read only once, so a run could not resume. Save it as a file, or use tag."
    )
