"""Words a second and time left, on standard error."""

import sys
import time
from collections import Counter
from collections.abc import Iterable

from tqdm import tqdm

from nonliteral.corpus.manifest import Manifest, Piece

_LOG_SECONDS = 60
_GZIP_RATIO = 3  # Usual for prose.


class Progress:
    """One line that a terminal redraws, and a log gets once a minute.

    The words in a file are unknown until it is read, so the share that is done goes by bytes.
    """

    def __init__(self, manifest: Manifest) -> None:
        self.words = 0
        self._pending_words = 0
        self._sizes = {s: i.size for s, i in manifest.inputs.items() if s not in manifest.failed}
        self._total = sum(self._sizes.values())
        self._bytes: Counter[str] = Counter()
        self._done = 0
        self._seen: set[Piece] = set()
        for shard in [*manifest.shards.values(), *manifest.spare]:
            self._count(piece for piece in shard.pieces if piece.source in self._sizes)
        self._done_before, self.words = self._done, 0
        self._start = time.monotonic()
        self._next_line = self._start
        self._bar = tqdm(bar_format="{desc}", leave=False, disable=None)

    def advance(self, words: int) -> None:
        """Count words of a shard that is not yet finished."""
        self._pending_words += words
        self._show()

    def finish(self, pieces: Iterable[Piece]) -> None:
        """Count a shard's pieces, but for those that were only copied."""
        self._pending_words = 0
        self._count(pieces)
        self._show()

    def give_up(self, source: str) -> None:
        """Expect no more of an input."""
        self._total -= self._sizes[source] - self._bytes[source]

    def close(self) -> None:
        """Clear the line."""
        self._bar.close()

    def rate(self) -> float:
        """Return the words a second of this run."""
        return (self.words + self._pending_words) / max(time.monotonic() - self._start, 1e-9)

    def _count(self, pieces: Iterable[Piece]) -> None:
        for piece in set(pieces) - self._seen:
            self._seen.add(piece)
            left = self._sizes[piece.source] - self._bytes[piece.source]
            guess = piece.characters // (_GZIP_RATIO if piece.source.endswith(".gz") else 1)
            step = left if piece.is_last else min(left, guess)
            self._bytes[piece.source] += step
            self._done += step
            self.words += piece.words

    def _show(self) -> None:
        now, gained = time.monotonic(), self._done - self._done_before
        line = (
            f"Tagging {self._done / max(1, self._total):.0%}: "
            f"{self.words + self._pending_words:,} words, {self.rate():,.0f} words/s"
        )
        if gained:
            left = (self._total - self._done) * (now - self._start) / gained
            line += f", {tqdm.format_interval(left)} left"
        if not self._bar.disable:
            self._bar.set_description_str(line)
        elif gained and now >= self._next_line and self._done < self._total:
            self._next_line = now + _LOG_SECONDS
            print(line, file=sys.stderr)
