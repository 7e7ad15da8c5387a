"""Why late fusion decided as it did."""

from dataclasses import dataclass

from idiom_fusion.usage import Usage

_READINGS = {1: "figurative", -1: "literal", 0: "abstains"}


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A labelled example, and its cosine with the usage in one voter's representation."""

    usage: Usage
    figurative: bool
    similarity: float


@dataclass(frozen=True, slots=True)
class Vote:
    """One voter's part. `vote` is +1 for figurative, -1 for literal and 0 for no evidence."""

    voter: str
    vote: int
    confidence: float
    weight: float
    nearest: tuple[Neighbour, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """A prediction. `margin` is the sum of each vote times its confidence and its weight."""

    usage: Usage
    figurative: bool
    margin: float
    votes: tuple[Vote, ...]

    def __str__(self) -> str:
        lines = [_shown(self.usage), f"{_reading(self.figurative)}, margin {self.margin:+.2f}"]
        for each in self.votes:
            lines.append(
                f"  {each.voter}: {_READINGS[each.vote]}, "
                f"confidence {each.confidence:.2f}, weight {each.weight:.2f}"
            )
            lines += [
                f"    {near.similarity:.2f} {_reading(near.figurative):10} {_shown(near.usage)}"
                for near in each.nearest
            ]
        return "\n".join(lines)


def _reading(figurative: bool) -> str:
    return _READINGS[1 if figurative else -1]


def _shown(usage: Usage) -> str:
    """Put a passage on one line, with no character that a terminal would obey."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in " ".join(str(usage).split()))
