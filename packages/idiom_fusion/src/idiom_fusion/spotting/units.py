"""A sentence as the spotter sees it: compounds taken apart, and a letter for each word class.

D determiner   P possessive   H "her"       O pronoun     S "'s"        T "that"     W "which"
A adjective    G participle   N noun        M name        R degree adverb            Z other adverb
V verb         B be or get    X auxiliary   Y "to"        I preposition C conjunction
U a content word of unknown class           - a hyphen    , a comma     . any other mark
' an apostrophe after an s, which may be a possessive or a closing quotation mark
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from figcorpus.lemmas import base_forms, guess_base_forms
from figcorpus.spelling import is_wordlike, plain_spelling
from idiom_fusion.spotting import lexicon

_PART = re.compile(
    r"[^\W_]+?(?=n't\b)|n't\b|(?<![^\W_])can(?=not\b)|'(?:s|re|ve|ll|d|m)\b|[^\W_]+|\S"
)
_EXPANDED = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "had"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_TRANSPARENT = frozenset("\"'*_")  # Scare quotes and emphasis do not interrupt an idiom.
_CLOSED_CLASSES = {
    word: letter
    for words, letter in (
        (lexicon.DETERMINERS, "D"),
        (lexicon.QUANTIFIERS, "A"),
        (lexicon.POSSESSIVES, "P"),
        (lexicon.PRONOUNS, "O"),
        (lexicon.PREPOSITIONS, "I"),
        (lexicon.CONJUNCTIONS, "C"),
        (lexicon.BE, "B"),
        (lexicon.AUXILIARIES, "X"),
        (lexicon.DEGREE_ADVERBS, "R"),
    )
    for word in words
} | {"her": "H", "that": "T", "which": "W", "to": "Y", ",": ",", "-": "-", "'s": "S"}
_OPEN_CLASSES = {"NOUN": "N", "PROPN": "M", "ADJ": "A", "NUM": "A", "VERB": "V", "ADV": "Z"}


class Unit(NamedTuple):
    """A word, or one part of a hyphenated or contracted word."""

    text: str
    letter: str
    position: int  # Of its word in the sentence.
    joined: bool  # A hyphen ties it to the unit before.


@lru_cache(maxsize=20_000)
def word_parts(word: str) -> tuple[str, ...]:
    """Lower-case a word, and split it at hyphens and contractions."""
    plain = plain_spelling(word).casefold()
    if plain.isalnum() and plain != "cannot":
        return (plain,)
    if plain.startswith(("http://", "https://", "www.")) or not (
        is_wordlike(plain) or len(plain) < 2
    ):
        return ("." if plain.strip("'\"*_") else '"',)
    parts = [_EXPANDED.get(part, part) for part in _PART.findall(plain)]
    return tuple("and" if part == "&" else part for part in parts)


def split_units(words: Sequence[str], tags: Sequence[str] | None) -> list[Unit]:
    """Convert a sentence. Without tags, every content word's class is unknown."""
    units: list[Unit] = []
    for position, word in enumerate(words):
        parts, tag = word_parts(word), tags[position] if tags else None
        if len(parts) == 1 and parts[0].isalpha() and parts[0] != "not":  # Most words, quickly.
            units.append(Unit(parts[0], _letter(parts[0], tag), position, False))
            continue
        is_compound = len(parts) > 2 and "-" in parts
        tag = None if is_compound else tag
        for index, part in enumerate(parts):
            if part == "'" and units and units[-1].text.endswith("s"):
                units.append(Unit("'s", "'", position, joined=False))
            elif part not in _TRANSPARENT and not (is_compound and part == "-"):
                if part == "not" and units and units[-1].text in _BEFORE_NOT:
                    units[-1] = units[-1]._replace(text=_BEFORE_NOT[units[-1].text], letter="X")
                letter = _letter(part, tag)
                if part == "'s" and units and units[-1].text in lexicon.NEVER_OWNERS:
                    letter = "B"
                joined = index > 1 and parts[index - 1] == "-"
                units.append(Unit(part, letter, position, joined))
    return units


@lru_cache(maxsize=20_000)
def _letter(text: str, tag: str | None) -> str:
    if text == "'s" and tag == "VERB":
        return "B"
    closed = _CLOSED_CLASSES.get(text, "")
    # "the back", "the far wall"
    if closed and not (text.isalpha() and (tag == "NOUN" or (tag == "ADJ" and closed in "RI"))):
        return closed
    if not is_wordlike(text):
        return "."
    if text.endswith("ly") and tag in ("ADV", None):
        return "R"
    if tag == "VERB" and text.endswith(("ed", "en", "ing")):
        return "G"
    return "U" if tag is None else _OPEN_CLASSES.get(tag, "Z")


@lru_cache(maxsize=20_000)
def verb_bases(text: str) -> tuple[str, ...]:
    """Return the verbs that a word could be a form of."""
    if text == "'s":
        return ("be",)
    if text.endswith("in"):  # "pullin" is "pulling", but "win" is not "wing".
        dropped_g = [base for base in base_forms(text + "g", "VERB") if base != text + "g"]
        return (*dropped_g, *base_forms(text, "VERB"))
    return base_forms(text, "VERB") or guess_base_forms(text, "VERB")


def positives(text: str) -> tuple[str, ...]:
    """Return the adjectives that a word could be a regular comparative or superlative of."""
    forms = base_forms(text, "ADJ") if text.endswith(("er", "est")) else ()
    return tuple(form for form in forms if form != text and form[:2] == text[:2])


@lru_cache(maxsize=20_000)
def singulars(text: str) -> tuple[str, ...]:
    """Return the nouns that a word could be the plural of."""
    forms = (*base_forms(text, "NOUN"), *guess_base_forms(text, "NOUN"))
    return tuple(form for form in dict.fromkeys(forms) if form != text)
