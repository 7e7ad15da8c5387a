"""The group that each document of a corpus belongs to, found without holding the documents."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from figcorpus import InputError
from figcorpus.documents import InputText
from nonliteral.report.catalogue import NO_VALUE, Catalogue

# Each group has its own counts of lemmas, in memory and in the page.
MOST_GROUPS = 200


class GroupingError(InputError):
    """``--group-by`` cannot be followed."""


class Grouping:
    """Groups by a column, "folder" or "file". `name` is None if there are no groups."""

    def __init__(self, asked: str | None, sources: Sequence[str]) -> None:
        self.name = asked
        self._files = Catalogue(InputText(source, source, "") for source in sources)
        self._sources = sources
        self._is_one_kind = len({PurePath(source).suffix for source in sources}) == 1
        self._by_source: dict[str, str] = {}
        self._seen: set[str] = set()
        self._headings: dict[str, str] = {}
        self._is_settled = asked is None
        if asked is None:
            self._use_paths("folder")
            if not 1 < len(set(self._by_source.values())) <= MOST_GROUPS:
                self.name = None

    def title(self) -> str:
        """Name the one input, or the folder that holds them all."""
        return self._files.title()

    def group_of(self, record: Mapping[str, Any]) -> str | None:
        """Return the group of the document that this record begins."""
        if self.name is None:
            return None
        columns = record.get("columns", {})
        if not self._is_settled and (not self._seen or columns.keys() - self._headings.keys()):
            self._headings |= columns
            self.settle(strictly=self._is_one_kind)
        group = self._by_source.get(record["source"]) or columns.get(self.name, "").strip()
        self._seen.add(group)
        if len(self._seen) > MOST_GROUPS:
            raise GroupingError(
                f"--group-by {self.name} makes more than {MOST_GROUPS} groups, which is the most "
                "for a corpus folder. Choose a column with fewer values, or folder."
            )
        return group or NO_VALUE

    def settle(self, *, strictly: bool) -> None:
        """Look for the name among the headings met so far. Another kind of file may yet have it."""
        if self._is_settled or self.name is None:
            return
        seen = Catalogue(InputText(source, "", "", self._headings) for source in self._sources[:2])
        try:
            self.name = seen.find_grouping(self.name)
        except InputError as error:
            if strictly:
                raise GroupingError(str(error)) from error
            return
        self._is_settled = True
        if self.name not in self._headings:
            self._use_paths(self.name)

    def _use_paths(self, name: str) -> None:
        self.name = name
        self._by_source = dict(zip(self._sources, self._files.groupings(name)[name], strict=True))
