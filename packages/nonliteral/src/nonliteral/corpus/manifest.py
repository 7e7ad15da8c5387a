"""What a corpus folder holds. ``docs/corpus.md`` describes the format.

Writing the manifest after every shard would take quadratic time. A run adds lines to a journal
instead, which whoever reads the folder applies to the manifest.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from nonliteral.corpus.names import position_of
from nonliteral.corpus.settings import Settings

FORMAT_VERSION = 1
MANIFEST, JOURNAL = "manifest.json", ".journal"
_KIND = "nonliteral corpus"


@dataclass(frozen=True, slots=True)
class Input:
    """A file's contents. One that could not be opened has no checksum."""

    sha256: str
    size: int


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of one input's records. `first` counts from the input's first, across its documents."""

    source: str
    first: int
    records: int
    words: int
    characters: int
    is_last: bool


@dataclass(frozen=True, slots=True)
class Shard:
    """A finished file: whole inputs, or one piece of a large one."""

    name: str
    sha256: str
    size: int
    pieces: tuple[Piece, ...]


@dataclass(kw_only=True)
class Manifest:
    """A folder's state.

    Attributes:
        releases: The versions of nonliteral that have written to it, the latest last.
        thresholds: Those that were applied, and the model's own. Known once a shard is tagged.
        failed: The cause, by source.
        spare: Shards that changed inputs have displaced, until their other records are copied.
    """

    settings: Settings
    releases: list[str] = field(default_factory=list)
    complete: bool = False
    thresholds: dict[str, dict[str, float]] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, Input] = field(default_factory=dict)
    shards: dict[str, Shard] = field(default_factory=dict)
    spare: list[Shard] = field(default_factory=list)

    def in_order(self) -> list[Shard]:
        """Return the shards in the order of their names."""
        return [self.shards[name] for name in sorted(self.shards)]

    def as_json(self) -> str:
        """Return the text of ``manifest.json``."""
        fields = {"kind": _KIND, "format_version": FORMAT_VERSION, **vars(self)}
        return json.dumps(fields | {"shards": self.in_order()}, default=asdict, indent=1) + "\n"


def is_corpus(folder: Path) -> bool:
    """Tell whether a folder has a manifest of ours, even a damaged one."""
    try:
        with (folder / MANIFEST).open("rb") as file:
            return f'"{_KIND}"'.encode() in file.read(1 << 16)
    except OSError:
        return False


def read_manifest(folder: Path) -> Manifest:
    """Read a corpus folder's manifest, with what the journal adds."""
    path = folder / MANIFEST
    try:
        # A run that ends meanwhile moves the journal into the manifest, so this order misses none.
        journal = _journal(folder / JOURNAL)
        fields = json.loads(path.read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"{folder} is a corpus folder in format {fields['format_version']}, and this "
                f"release reads up to format {FORMAT_VERSION}. Upgrade nonliteral."
            )
        if fields["complete"]:  # A journal that outlived its run may list shards since taken back.
            journal = []
        shards = [*fields["shards"], *(entry["shard"] for entry in journal if "shard" in entry)]
        return Manifest(
            settings=Settings(**fields["settings"]),
            releases=list(fields["releases"]),
            complete=fields["complete"],
            thresholds=dict(fields["thresholds"]),
            failed=fields["failed"] | dict(e["failed"] for e in journal if "failed" in e),
            inputs={source: Input(**each) for source, each in fields["inputs"].items()},
            shards={shard.name: shard for shard in map(_shard, shards)},
            spare=list(map(_shard, fields["spare"])),
        )
    except InputError:
        raise
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it from a copy, or tag into a new folder."
        ) from error


def _shard(fields: Mapping[str, Any]) -> Shard:
    position_of(fields["name"])  # Files are deleted by these names, so none may be a path.
    if not fields["sha256"].isalnum() or not fields["pieces"]:
        raise ValueError(f"the entry of {fields['name']} is incomplete")
    pieces = tuple(Piece(**piece) for piece in fields["pieces"])
    return Shard(fields["name"], fields["sha256"], fields["size"], pieces)


def _journal(path: Path) -> list[dict[str, Any]]:
    entries = []
    try:
        with path.open("rb") as file:
            for line in file:
                entries.append(json.loads(line))
    except (FileNotFoundError, ValueError):  # A crash may cut the last line short.
        pass
    return entries
