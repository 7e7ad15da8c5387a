"""Write beside the target and rename, so that a failed run leaves the earlier result whole."""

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
        draft = _beside(target)
        try:
            with _open(draft) as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def replacing_path(path: Path) -> Iterator[Path]:
    """Name a file that takes the place of `path` when the block ends without an error."""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = _beside(path)
        try:
            yield draft
            _sync(draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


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
        draft, earlier = _beside(target), _beside(target)
        draft.mkdir(parents=True)
        try:
            yield draft
            # Otherwise a power cut could keep the deletion of the old files, and lose the new.
            for file in filter(Path.is_file, draft.rglob("*")):
                _sync(file)
            if target.exists():
                target.rename(earlier)
            draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            if earlier.exists() and not target.exists():
                earlier.rename(target)
            shutil.rmtree(earlier, ignore_errors=True)


def remove_abandoned(folder: Path) -> None:
    """Delete the drafts that killed processes left, where a living one writes without pause."""
    for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _resolved(path: Path) -> Path:
    """Follow links. A loop of them is an `OSError`, which `Path.resolve` does not raise."""
    with suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


def _sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _open(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")


def _beside(target: Path) -> Path:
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
            "Check that its folder exists, is writable and has room."
        ) from error
