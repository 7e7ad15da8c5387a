"""A shard's bytes. Within a run, records travel as JSON Lines, whatever the folder's format."""

import hashlib
from pathlib import Path

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from nonliteral.corpus.manifest import Shard
from nonliteral.records.schema import Layers


def encoded(lines: bytes, shard_format: str, layers: Layers) -> bytes:
    """Return the contents of a shard with these records."""
    if shard_format == "jsonl":
        return lines
    from nonliteral.formats import parquet

    return parquet.from_lines(lines, layers)


def read_lines(path: Path, shard: Shard) -> list[bytes]:
    """Return a shard's records, if it is the file that the manifest lists."""
    try:
        contents = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
    if hashlib.sha256(contents).hexdigest() != shard.sha256:
        raise InputError(
            f"{path} is cut short or altered. Delete it, and run `nonliteral corpus` again."
        )
    if shard.name.endswith(".jsonl"):
        return contents.splitlines(keepends=True)
    from nonliteral.formats import parquet

    return parquet.to_lines(contents)


def is_whole(path: Path, shard: Shard) -> bool:
    """Tell whether a file is this shard."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == shard.sha256
