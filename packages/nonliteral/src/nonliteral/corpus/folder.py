"""Writing a corpus folder, in an order that a crash at any point cannot spoil.

A shard is entered in the journal before it gets its name, and an entry without its file is
ignored. So every file with a shard's name is whole, and is on record.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock, Timeout

from figcorpus import InputError
from nonliteral.corpus.manifest import (
    JOURNAL,
    MANIFEST,
    Manifest,
    Piece,
    Shard,
    is_corpus,
    read_manifest,
)
from nonliteral.corpus.names import SHARD_NAME
from nonliteral.corpus.settings import Settings

_LOCK, _TEMPORARY, _SPARE = ".lock", ".draft", ".spare"
_HARMLESS = re.compile(r"\.lock|\.draft|\.DS_Store|lost\+found")


@contextmanager
def locked_folder(path: Path, settings: Settings) -> Iterator["Folder"]:
    """Open or make a corpus folder, for this run alone."""
    with writing(path):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. Give -o the name of a folder.")
        path.mkdir(parents=True, exist_ok=True)
        if not all(map(_HARMLESS.fullmatch, os.listdir(path))) and not is_corpus(path):
            raise InputError(
                f"{path} is not empty, and has no {MANIFEST} that `nonliteral corpus` wrote. "
                "Give -o a new or empty folder."
            )
        # The system holds the lock, and frees it however the process ends.
        lock = FileLock(path / _LOCK)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise InputError(
                f"Another run is writing to {path}. Wait for it, or give -o another folder."
            ) from error
    try:
        yield Folder(path, read_manifest(path) if is_corpus(path) else Manifest(settings=settings))
    finally:
        lock.release()


class Folder:
    """A locked corpus folder. Its methods raise `OSError`: call them within `writing`."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path
        self.manifest = manifest

    def spare_path(self, shard: Shard) -> Path:
        """Return where a displaced shard waits."""
        return self.path / _SPARE / shard.sha256

    def recover(self) -> None:
        """Drop missing or truncated shards from the manifest, and merge the journal into it."""
        manifest = self.manifest
        for shard in manifest.in_order():
            path = self.path / shard.name
            if not path.is_file() or path.stat().st_size != shard.size:
                del manifest.shards[shard.name]
                manifest.spare.append(shard)  # The run may have ended just after displacing it.
        manifest.spare = [shard for shard in manifest.spare if self.spare_path(shard).is_file()]
        if (self.path / JOURNAL).exists():
            self.save()

    def displace(self, shard: Shard) -> None:
        """Move a shard into the hidden folder of spare ones."""
        (self.path / _SPARE).mkdir(exist_ok=True)
        (self.path / shard.name).replace(self.spare_path(shard))

    def sweep(self) -> None:
        """Delete the shards that the manifest does not list."""
        for name in os.listdir(self.path):
            if SHARD_NAME.fullmatch(name) and name not in self.manifest.shards:
                (self.path / name).unlink()
        if not self.manifest.spare:
            shutil.rmtree(self.path / _SPARE, ignore_errors=True)

    def add(self, name: str, pieces: Sequence[Piece], contents: bytes) -> None:
        """Put a finished shard in place."""
        shard = Shard(name, hashlib.sha256(contents).hexdigest(), len(contents), tuple(pieces))
        with self._replacing(name, contents):
            self._append_to_journal({"shard": asdict(shard)})
        self.manifest.shards[name] = shard

    def fail(self, source: str, cause: str) -> None:
        """List an input as failed."""
        self._append_to_journal({"failed": [source, cause]})
        self.manifest.failed[source] = cause

    def remove(self, name: str) -> None:
        """Delete a shard, if it has been written."""
        if self.manifest.shards.pop(name, None):
            (self.path / name).unlink(missing_ok=True)

    def save(self) -> None:
        """Write the manifest, which then needs no journal."""
        self._sync()
        with self._replacing(MANIFEST, self.manifest.as_json().encode()):
            pass
        self._sync()
        (self.path / JOURNAL).unlink(missing_ok=True)

    @contextmanager
    def _replacing(self, name: str, contents: bytes) -> Iterator[None]:
        # Every temporary file has the same name, so that killed runs leave at most one.
        temporary = self.path / _TEMPORARY
        try:
            _write(temporary, "wb", contents)
            yield
            temporary.replace(self.path / name)
        finally:
            temporary.unlink(missing_ok=True)

    def _append_to_journal(self, entry: object) -> None:
        _write(self.path / JOURNAL, "ab", json.dumps(entry).encode() + b"\n")

    def _sync(self) -> None:
        """Keep renames and deletions in their order through a power cut."""
        with suppress(OSError):  # Windows and some network disks cannot.
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _write(path: Path, mode: str, contents: bytes) -> None:
    with path.open(mode) as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Explain a failure to write."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written: {error.strerror or error}. Check that it is writable and "
            "has room, then run the same command again. Finished shards are kept."
        ) from error
