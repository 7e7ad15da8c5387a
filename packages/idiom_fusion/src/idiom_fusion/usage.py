"""A passage with an idiom's words marked: what every estimator here takes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from figcorpus import InputError, Word, split_sentences
from figcorpus.datasets import IdiomPassage

_ESCAPE_OR_MARK = re.compile(r"\\(?P<escaped>[\[\]])|\[(?P<marked>[^\[\]]*+)(?<!\\)\]")
# Editors' brackets: a footnote, an omission, "[sic]".
_EDITORIAL = re.compile(r"[\W\d]*|sic|citation needed", re.IGNORECASE)
_EXAMPLE = '"He [broke the ice] with a joke."'


@dataclass(frozen=True, slots=True)
class Usage:
    """One use of an idiom.

    Attributes:
        text: The passage.
        spans: The half-open offsets of the idiom's words, in order. There may be gaps.
        idiom: Its dictionary form, where known.
    """

    text: str
    spans: tuple[tuple[int, int], ...]
    idiom: str = ""

    def __post_init__(self) -> None:
        spans = tuple((int(start), int(end)) for start, end in self.spans)
        object.__setattr__(self, "spans", spans)
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        if edges != sorted(edges) or not any(map(str.isalnum, self.phrase)):
            raise InputError(
                f"The spans {spans} do not mark words of {excerpt(self.text)}. "
                "Give the idiom's (start, end) offsets in order, or use Usage.from_marked."
            )

    @classmethod
    def from_marked(cls, text: str, idiom: str = "") -> "Usage":
        r"""Read a passage with the idiom in square brackets, one pair or several.

        ``[sic]``, ``[1]`` and ``[...]`` stay in the text, as does a bracket written ``\[``.

        Raises:
            InputError: Nothing is marked.
        """
        plain, spans, done = "", [], 0
        for match in _ESCAPE_OR_MARK.finditer(text):
            plain += text[done : match.start()]
            done = match.end()
            if match["escaped"] or _EDITORIAL.fullmatch(match["marked"]):
                plain += match["escaped"] or match[0]
            else:
                spans.append((len(plain), len(plain) + len(match["marked"])))
                plain += match["marked"]
        if not spans:
            raise InputError(
                f"No idiom is marked in {excerpt(text)}. Put it in brackets, as in {_EXAMPLE}"
            )
        return cls(plain + text[done:], tuple(spans), idiom)

    @property
    def phrase(self) -> str:
        """The marked words."""
        return " ".join(self.text[start:end].strip() for start, end in self.spans)

    def __str__(self) -> str:
        marked = self.text
        for start, end in reversed(self.spans):
            marked = f"{marked[:start]}[{marked[start:end]}]{marked[end:]}"
        return marked


UsageLike = Usage | IdiomPassage | str


def as_usages(rows: Iterable[UsageLike]) -> list[Usage]:
    """Accept usages, a data set's passages, and strings with the idiom in brackets."""
    if isinstance(rows, UsageLike):
        raise TypeError("Expected a list of usages, but got a single one. Put it in a list.")
    if getattr(rows, "ndim", 1) != 1:
        raise TypeError("Expected a list of usages, but got a table. Pass its column of passages.")
    return [_as_usage(row) for row in rows]


def _as_usage(row: object) -> Usage:
    if isinstance(row, Usage):
        return row
    if isinstance(row, IdiomPassage):
        return Usage(row.text, row.spans, row.idiom)
    if isinstance(row, str):
        return Usage.from_marked(str(row))
    raise TypeError(f"Expected a Usage or a string such as {_EXAMPLE}, not {type(row).__name__}.")


def marked_positions(usage: Usage, words: Iterable[Word]) -> list[int]:
    """Find the words that share a character with the idiom."""
    return [
        position
        for position, word in enumerate(words)
        if any(word.start < end and word.end > start for start, end in usage.spans)
    ]


@lru_cache(maxsize=4096)
def own_sentence(usage: Usage) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return the words of the sentence that holds the idiom, and the idiom's positions in it."""
    first, last = usage.spans[0][0], usage.spans[-1][1]
    sentences = (s for s in split_sentences(usage.text) if s.start < last and s.end > first)
    words = [word for sentence in sentences for word in sentence.words]
    return tuple(word.text for word in words), tuple(marked_positions(usage, words))


def excerpt(text: str) -> str:
    """Quote the start of a passage, for a message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 50 else f'"{line[:47]}..."'
