"""Cutting what is left to do into tasks, each the contents of one shard."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from figcorpus import InputError
from figcorpus.readers.files import ReadingOptions
from nonliteral.corpus.folder import Folder
from nonliteral.corpus.manifest import Piece
from nonliteral.corpus.names import Position, between, name_at, position_of
from nonliteral.corpus.reading import Reader
from nonliteral.corpus.shards import read_lines
from nonliteral.corpus.sources import Sources
from nonliteral.records.record import Untagged


@dataclass
class Task:
    """One shard to make. Each piece has a part: records to tag, or JSON Lines to copy."""

    name: str = ""
    pieces: list[Piece] = field(default_factory=list)
    parts: list[list[Untagged] | bytes] = field(default_factory=list)
    size: int = 0


class Cutter:
    """Yields a task for each run of records that no existing shard holds.

    Small inputs share a shard, and join it only once they are read to the end. A large one has
    shards of its own. So a failure half-way never spoils another input's records: `on_failure` is
    given the source, the cause, and the names of the shards to take back.
    """

    def __init__(
        self,
        folder: Folder,
        sources: Sources,
        options: ReadingOptions,
        *,
        shard_words: int,
        on_failure: Callable[[str, str, list[str]], None],
    ) -> None:
        self._sources, self._options = sources, options
        self._shard_words, self._on_failure = shard_words, on_failure
        self._suffix = folder.manifest.settings.format
        # Each known piece, by source and first record, with its shard and its first line there.
        self._known: dict[str, dict[int, tuple[Piece, int, int]]] = {}
        spare, staying = list(folder.manifest.spare), folder.manifest.in_order()
        self._shards, self._spare_count = [*spare, *staying], len(spare)
        for index, shard in enumerate(self._shards):
            line = 0
            for piece in shard.pieces:
                self._known.setdefault(piece.source, {})[piece.first] = piece, index, line
                line += piece.records
        self._spare_lines = lru_cache(2)(
            lambda index: read_lines(folder.spare_path(spare[index]), spare[index])
        )
        self._ahead = deque(position_of(shard.name) for shard in staying)
        self._behind: Position = ()
        self._open = Task()

    def __iter__(self) -> Iterator[Task]:
        for source in self._sources.inputs:
            if source not in self._sources.failed:
                yield from self._input(source)
        yield from self._close()

    def _input(self, source: str) -> Iterator[Task]:
        known = self._known.get(source, {})
        starts = deque(sorted(known))
        own = [self._shards[i].name for _, i, _ in known.values() if i >= self._spare_count]
        reader = Reader(source, self._options)
        first, is_done = 0, False
        while not is_done:
            part: list[Untagged] | bytes | None = None
            if first in known:
                piece, index, line = known[starts.popleft()]
                size = max(piece.words, piece.records)
                if index < self._spare_count:
                    part = b"".join(self._spare_lines(index)[line : line + piece.records])
                else:
                    yield from self._pass(position_of(self._shards[index].name))
            else:
                try:
                    stop = starts[0] if starts else None
                    piece, part, size = reader.piece(first, stop, self._shard_words)
                    self._sources.check_unchanged(source)
                except InputError as error:
                    self._on_failure(source, str(error), own)
                    return
            if part is not None:
                for task in self._add(piece, part, size):
                    if task.pieces[0].source == source:
                        own.append(task.name)
                    yield task
            first, is_done = first + piece.records, piece.is_last

    def _add(self, piece: Piece, part: list[Untagged] | bytes, size: int) -> Iterator[Task]:
        is_alone = piece.first > 0 or not piece.is_last
        if is_alone:
            yield from self._close()
        self._open.pieces.append(piece)
        self._open.parts.append(part)
        self._open.size += max(1, size)
        if is_alone or self._open.size >= self._shard_words:
            yield from self._close()

    def _pass(self, position: Position) -> Iterator[Task]:
        """Step over a shard that stays."""
        yield from self._close()
        while self._ahead and self._ahead[0] <= position:
            self._behind = self._ahead.popleft()

    def _close(self) -> Iterator[Task]:
        task, self._open = self._open, Task()
        if task.pieces:
            self._behind = between(self._behind, self._ahead[0] if self._ahead else None)
            task.name = name_at(self._behind, self._suffix)
            yield task
