"""Evidence that the idiom head misses. Both factors were chosen on development data."""

from collections.abc import Sequence

from idiom_fusion import Match
from idiom_fusion.spotting import lexicon
from nonliteral.records import Token

__all__: list[str] = []

# Figurative uses keep closer to the dictionary form than literal ones, and the head is not told it.
_PER_DEPARTURE = 1 / 5
# Training balances the two readings, so that context decides. Where there is no context to decide
# ("She spilled the beans."), a distinctive idiom is far more often figurative.
_WITHOUT_CONTEXT = 20
_EMPTY_WORDS = lexicon.FUNCTION_WORDS | lexicon.AUXILIARIES | {"be", "get", "who", "what"}
_EVERYDAY_WORDS = lexicon.FUNCTION_WORDS | lexicon.LIGHT_VERBS


def content_positions(tokens: Sequence[Token]) -> list[int]:
    """Find the words that could show how an idiom beside them is meant."""
    return [
        position
        for position, token in enumerate(tokens)
        if token.pos in ("NOUN", "VERB", "ADJ") and token.lemma not in _EMPTY_WORDS
    ]


def adjust(
    figurative: float, match: Match, tokens: Sequence[Token], content: Sequence[int]
) -> float:
    """Correct the head's probability for the match's form and for a lack of context.

    `content` is the sentence's `content_positions`, which all its matches share.
    """
    has_context = any(not match.start <= position < match.end for position in content)
    weight = figurative * _PER_DEPARTURE**match.looseness
    if _is_distinctive(match, tokens) and not has_context:
        weight *= _WITHOUT_CONTEXT
    return weight / (weight + 1 - figurative)


def _is_distinctive(match: Match, tokens: Sequence[Token]) -> bool:
    """Tell "spill the beans" from everyday phrases such as "on the table" and "come home"."""
    lemmas = {tokens[position].lemma for position in match.keywords}
    return len(lemmas) > 2 or lemmas.isdisjoint(_EVERYDAY_WORDS)
