"""The rows of labelled data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledSentence:
    """A sentence with a metaphor label for every word, and tags where the corpus has them."""

    words: tuple[str, ...]
    labels: tuple[bool, ...]
    tags: tuple[str, ...] | None = None
    text_id: str = ""
    sentence_id: str = ""
    genre: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class TargetWord:
    """A sentence in which only ``words[position]`` is labelled."""

    words: tuple[str, ...]
    position: int
    metaphor: bool
    text_id: str = ""
    sentence_id: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomPassage:
    """A text with one labelled use of an idiom. ``spans`` are the offsets of its marked words."""

    text: str
    idiom: str
    spans: tuple[tuple[int, int], ...]
    figurative: bool
