"""Where each file of the data folder comes from, and on what terms."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class SourceFile:
    """A file, by its path in the data folder. Without `sha256`, `size` is approximate."""

    path: str
    address: str
    size: int
    sha256: str | None = None


@dataclass(frozen=True, kw_only=True)
class Source:
    """Files that are fetched together. `also` names data sets that are a part of it."""

    name: str
    also: tuple[str, ...]
    title: str
    licence: str
    credit: str
    files: tuple[SourceFile, ...]

    @property
    def size(self) -> int:
        """The files' bytes."""
        return sum(file.size for file in self.files)

    @property
    def is_pinned(self) -> bool:
        """Whether its checksums are known."""
        return all(file.sha256 for file in self.files)


@cache
def sources() -> Mapping[str, Source]:
    """Return everything that can be fetched, by name."""
    here = Path(__file__)
    rows = (line.split("\t") for line in here.with_suffix(".tsv").read_text("utf-8").splitlines())
    next(rows)
    pinned = [
        SourceFile(path, f"{_GITHUB}/{repository}/{commit}/{quote(there)}", int(size), sha256)
        for path, size, sha256, repository, commit, there in rows
    ]
    found = {}
    for name, fields in tomllib.loads(here.with_suffix(".toml").read_text("utf-8")).items():
        folders = tuple(f"{path}/" for path in fields.get("paths", ()))
        files = [file for file in pinned if f"{file.path}/".startswith(folders)]
        files += [SourceFile(f["path"], f["address"], f["bytes"]) for f in fields.get("files", ())]
        found[name] = Source(
            name=name,
            also=tuple(fields.get("also", ())),
            title=fields["title"],
            licence=fields["licence"],
            credit=fields["credit"],
            files=tuple(files),
        )
    return found


def source_of(relative: str) -> tuple[str, list[str]]:
    """Return the name that fetches a file or folder, and the paths that it puts there."""
    for source in sources().values():
        if paths := [f.path for f in source.files if f"{f.path}/".startswith(f"{relative}/")]:
            return source.name, paths
    return "all", []
