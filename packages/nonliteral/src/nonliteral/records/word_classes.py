"""Which words count as content words, in the report and in agreement alike."""

from nonliteral.records.layers import Token

# Tags such as VUA's count auxiliaries as verbs, and possessives as adjectives.
_FUNCTION_LEMMAS = {
    "NOUN": frozenset[str](),
    "VERB": frozenset("be have do will would can could shall should may might must".split()),
    "ADJ": frozenset("my your his her its our their".split()),
    "ADV": frozenset({"not"}),
}


def is_content_word(token: Token) -> bool:
    """Tell whether a token is a noun, verb, adjective or adverb that is no function word."""
    return token.pos in _FUNCTION_LEMMAS and not is_misleadingly_tagged(token)


def is_misleadingly_tagged(token: Token) -> bool:
    """Tell whether a token is a function word with a content word's tag."""
    return token.lemma.lower() in _FUNCTION_LEMMAS.get(token.pos, ())
