"""Evidence about an idiom that the spotter has and the idiom head lacks."""

from idiom_fusion import Match
from seq_metaphor import WordScores

__all__: list[str] = []

# Figurative uses keep closer to the dictionary form than literal ones, and the head is not told it.
# The factor was chosen on development data.
_PER_DEPARTURE = 1 / 5


def figurative(match: Match, scores: WordScores) -> float:
    """Return the head's probability, with its odds lowered for each departure from the form."""
    probability = scores.figurative(match.keywords)
    weight = probability * _PER_DEPARTURE**match.looseness
    return weight / (weight + 1 - probability)
