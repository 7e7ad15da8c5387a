"""What a corpus folder holds. ``docs/corpus.md`` describes the format.

Writing the manifest after every shard would take quadratic time. A run adds lines to a journal
instead, which whoever reads the folder applies to the manifest.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from nonliteral.corpus.names import SHARD_NAME
from nonliteral.corpus.settings import Settings

FORMAT_VERSION = 2
MANIFEST, JOURNAL = "manifest.json", ".journal"
_KIND = "nonliteral corpus"
# A manifest in format 1 does not list its layers. They are always these.
_FORMAT_1_LAYERS = """
    tokens.lemma tokens.pos tokens.metaphor tokens.score
    idioms.idiom idioms.figurative idioms.score idioms.gloss note.start_time note.end_time
""".split()


@dataclass(frozen=True, slots=True)
class Input:
    """A file's contents. One that could not be opened has no checksum."""

    sha256: str
    size: int


@dataclass(frozen=True, slots=True)
class Piece:
    """Consecutive records of one input. `first` is the index of the first among all of them."""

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
    pieces: Annotated[tuple[Piece, ...], msgspec.Meta(min_length=1)]

    def __post_init__(self) -> None:
        # Files are deleted by this name and this checksum, so neither may be a path.
        if not (SHARD_NAME.fullmatch(self.name) and self.sha256.isalnum()):
            raise ValueError(f"the entry of {self.name} is not a shard's")


@dataclass(kw_only=True)
class Manifest:
    """A folder's state.

    Attributes:
        layers: The full names of the layers that its records have. They never change.
        releases: The versions of nonliteral that have written to it, the latest last.
        thresholds: Those that were applied, and the model's own. Known once a shard is tagged.
        failed: The cause, by source.
        spare: Shards with some outdated records, set aside until their other records are copied.
    """

    settings: Settings
    layers: list[str] = field(default_factory=list)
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
        fields["shards"] = {shard["name"]: shard for shard in shards}
        fields["failed"] |= dict(entry["failed"] for entry in journal if "failed" in entry)
        fields["layers"] = _FORMAT_1_LAYERS if fields["format_version"] == 1 else fields["layers"]
        return msgspec.convert(fields, Manifest)
    except InputError:
        raise
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it from a copy, or tag into a new folder."
        ) from error


def _journal(path: Path) -> list[dict[str, Any]]:
    entries = []
    try:
        with path.open("rb") as file:
            for line in file:
                entries.append(json.loads(line))
    except (FileNotFoundError, ValueError):  # A crash may cut the last line short.
        pass
    return entries
