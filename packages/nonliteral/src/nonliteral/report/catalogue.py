"""The report's documents: what to call them, and the ways in which they can be grouped."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath

from figcorpus import InputError, InputText
from nonliteral.records.record import Tagged

_FOLDER, _FILE = "folder", "file"
NO_VALUE = "(none)"
_FAR = (("/",), ("..",))
# A column with more values than this holds names or dates. It is offered only if asked for.
_MOST_GROUPS = 50


@dataclass(frozen=True, slots=True)
class _Entry:
    path: PurePosixPath
    doc: str
    columns: Mapping[str, str]


class Catalogue:
    """The documents seen so far, without their text."""

    def __init__(self, documents: Iterable[InputText | Tagged] = ()) -> None:
        self._entries: list[_Entry] = []
        for document in documents:
            self.add(document)

    def add(self, document: InputText | Tagged) -> None:
        # A labelled file may have been made on another system.
        path = PurePosixPath(document.source.replace("\\", "/"))
        self._entries.append(_Entry(path, document.doc, document.columns))

    def title(self) -> str:
        """Name the one file, or the folder that holds them all."""
        paths = {entry.path for entry in self._entries}
        if len(paths) > 1:
            return self._root().name or f"{len(paths)} files"
        return "Standard input" if paths == {PurePosixPath("-")} else paths.pop().name

    def names(self) -> list[str]:
        """Name each document, with as much of its path as tells the files apart."""
        if len({entry.path for entry in self._entries}) == 1:
            return [entry.doc for entry in self._entries]
        return [
            str(path) if entry.doc == path.name else f"{path}: {entry.doc}"
            for entry, path in zip(self._entries, self._short_paths(), strict=True)
        ]

    def find_grouping(self, asked: str) -> str:
        """Return the grouping's name as the files spell it, or say which there are."""
        headings = self._headings()
        spellings = (asked.strip().casefold(), f"column {asked}")
        alike = [name for name in (*headings, _FOLDER, _FILE) if name.casefold() in spellings]
        if asked in headings or alike:
            return asked if asked in headings else alike[0]
        paths = {entry.path for entry in self._entries}
        subject = f"{paths.pop()} has no" if len(paths) == 1 else "The inputs have no"
        others = f"a column ({', '.join(headings)}), " if headings else ""
        raise InputError(
            f'{subject} column "{asked}" to group by. Give --group-by {others}'
            f"{_FOLDER} (for sub-folders) or {_FILE}."
        )

    def groupings(self, chosen: str | None) -> dict[str, list[str]]:
        """Give each document's group under the chosen grouping, and under other useful ones."""
        paths = self._short_paths()
        top = self._root().name or NO_VALUE
        every = {
            _FOLDER: [path.parts[0] if len(path.parts) > 1 else top for path in paths],
            _FILE: [str(path) for path in paths],
        }
        for heading in self._headings():
            cells = (entry.columns.get(heading, "") for entry in self._entries)
            every[heading] = [cell.strip() or NO_VALUE for cell in cells]
        return {
            name: values
            for name, values in every.items()
            if name == chosen or 1 < len(set(values)) <= min(_MOST_GROUPS, len(values) - 1)
        }

    def _headings(self) -> list[str]:
        return list(dict.fromkeys(name for entry in self._entries for name in entry.columns))

    def _root(self) -> PurePosixPath:
        folders = {entry.path.parent.parts for entry in self._entries}
        shared = takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
        return PurePosixPath(*(names[0] for names in shared))

    def _short_paths(self) -> list[PurePosixPath]:
        depth = len(self._root().parts)
        short = {entry.path: entry.path.parts[depth:] for entry in self._entries}
        # A file from far away is known by its own folder, not by the way to it.
        near = {p: parts[-2:] if parts[:1] in _FAR else parts for p, parts in short.items()}
        names = near if len(set(near.values())) == len(near) else short
        return [PurePosixPath(*names[entry.path]) for entry in self._entries]
