"""Atomic writes: write a temporary file or folder beside the target, then rename it."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from figcorpus.errors import InputError

_ABANDONED_SECONDS = 600


@contextmanager
def replacing_file(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path` when the block ends without an error."""
    with _writing(path):
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            with _open(path) as file:
                yield file
            return
        target = _resolved(path)
        temporary = _temporary_path(target)
        try:
            with _open(temporary) as file:
                if target.exists():
                    shutil.copymode(target, temporary)
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def replacing_path(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which is renamed to `path` if the block ends without an error."""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = _temporary_path(path)
        try:
            yield temporary
            _sync(temporary)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Make a folder that takes the place of `path` when the block ends without an error."""
    with _writing(path):
        target = _resolved(path)
        if os.path.ismount(target):  # The rename would fail, after all the work.
            raise InputError(
                f"{path} is where a disk is mounted, so it cannot be replaced. "
                f"Name a folder inside it, such as {path / 'model'}."
            )
        temporary, backup = _temporary_path(target), _temporary_path(target)
        temporary.mkdir(parents=True)
        try:
            yield temporary
            # Flush to disk first, or a power cut could lose both the old files and the new.
            for file in filter(Path.is_file, temporary.rglob("*")):
                _sync(file)
            if target.exists():
                target.rename(backup)
            temporary.rename(target)
        finally:
            shutil.rmtree(temporary, ignore_errors=True)
            if backup.exists() and not target.exists():
                backup.rename(target)
            shutil.rmtree(backup, ignore_errors=True)


def remove_abandoned(folder: Path) -> None:
    """Delete temporary files that killed processes left: those unchanged for ten minutes."""
    for temporary in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            if time.time() - temporary.stat().st_mtime > _ABANDONED_SECONDS:
                temporary.unlink()


def _resolved(path: Path) -> Path:
    """Resolve symbolic links. Unlike `Path.resolve`, raise `OSError` for a loop."""
    with suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


def _sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _open(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")


def _temporary_path(target: Path) -> Path:
    return target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror or error}. "
            "Check that its folder exists, is writable and has free space."
        ) from error
