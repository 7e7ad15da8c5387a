"""What the tagger learns from."""

from dataclasses import dataclass

__all__: list[str] = []


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomLabel:
    """One use of an idiom: the positions of its words, and how it is meant."""

    idiom: str
    positions: tuple[int, ...]
    figurative: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """A sentence with labels for any of the three heads. None stands for a missing label."""

    words: tuple[str, ...]
    metaphors: tuple[bool | None, ...] | None = None
    tags: tuple[str | None, ...] | None = None
    idioms: tuple[IdiomLabel, ...] = ()
