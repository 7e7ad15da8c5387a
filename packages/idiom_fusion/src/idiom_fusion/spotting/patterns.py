"""From an idiom's dictionary form to the word orders in which it can occur."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from idiom_fusion.spotting import lexicon
from idiom_fusion.spotting.units import singulars, split_units, verb_bases

KINDS = ("verb", "noun", "clause", "fixed", "final")

# What a gap between two keywords can expect, besides "a", "the" and ",".
OWNER, OWN, OBJECT, PASSIVE = "someone's", "one's", "someone", "passive"
_OBJECTS = frozenset({"someone", "somebody", "something", "sb", "sth"})
_GAP_WORDS = {"a": "a", "an": "a", "the": "the", ",": ","} | dict.fromkeys(_OBJECTS, OBJECT)
_NOT_KEYWORDS = frozenset(_GAP_WORDS) | {f"{word}'s" for word in (*_OBJECTS, "one")}
_BEFORE_SUBJECT = frozenset({"than", "what", "before", "as", "if", "when", "where", "know"})
_END_OF_OBJECT = lexicon.FUNCTION_WORDS - {"'s"}
# Learners' dictionaries write "hold your horses" for "hold one's horses".
_YOUR = re.compile(r"(?i)(?<= )your(self)?\b")

Gap = tuple[str, ...]


class Varies(Enum):
    """Which words a keyword stands for."""

    NEVER = auto()
    VERB = auto()
    NUMBER = auto()
    PLURAL = auto()  # Like NUMBER, but a plural is no departure from the dictionary form.
    PRONOUN = auto()  # "one" for any subject, "oneself" for any reflexive, "not" for any negation.


class Keyword(NamedTuple):
    """A word that must be there. `key` is the same for all its forms."""

    text: str
    key: str
    varies: Varies


class Pattern(NamedTuple):
    """Keywords in order. ``gaps[i]`` is what the dictionary form has before ``keywords[i]``."""

    keywords: tuple[Keyword, ...]
    gaps: tuple[Gap, ...]
    kind: str
    verb: int | None  # Which keyword is the verb of a verb phrase.
    looseness: int = 0


def has_keyword(form: str) -> bool:
    """Tell whether a dictionary form holds anything but slots, articles and punctuation."""
    return any(
        word not in _NOT_KEYWORDS and any(map(str.isalnum, word)) for word in form.lower().split()
    )


def signature(form: str) -> tuple[str, ...]:
    """Reduce a dictionary form to what different lists agree on: its keywords, uninflected."""
    words = [word for word in _parse(form)[0] if word not in lexicon.POSSESSIVES]
    if len(words) > 2 and words[0] in ("be", "as"):
        words = words[1:]
    bases = (
        min((word, *verb_bases(word), *singulars(word)), key=lambda w: (w == word, w))
        for word in words
    )
    return tuple("oneself" if base in lexicon.REFLEXIVES else base for base in bases)


def compile_form(form: str, kind: str) -> Iterator[Pattern]:
    """Yield the patterns of one wording of an idiom."""
    words, gaps = _parse(form)
    if not words:
        return
    for each_kind in [kind] if kind else _likely_kinds(words, gaps):
        verb = int(words[0] == "not" and len(words) > 1) if each_kind == "verb" else None
        keywords = tuple(_keyword(words, index, each_kind, verb) for index in range(len(words)))
        if verb is None and len(words) > 1 and gaps[-1] in ((OWN,), (OWNER,)):  # "behind our backs"
            keywords = (*keywords[:-1], keywords[-1]._replace(varies=Varies.PLURAL))
        elif each_kind == "fixed" and len(words) > 1 and gaps[-1] == ("the",):  # "in the bags"
            keywords = (*keywords[:-1], keywords[-1]._replace(varies=Varies.NUMBER))
        pattern = Pattern(keywords, gaps, each_kind, verb)
        yield pattern
        if gaps[-1] == (OWNER,) and verb == 0 and words[0] not in ("have", "get", "do"):
            # "break the heart of every fan"
            of = Keyword("of", "of", Varies.NEVER)
            yield Pattern((*keywords, of), (*gaps[:-1], ("the",), ()), each_kind, verb, 1)
        if verb == 0:
            yield from _reordered(pattern)
    if not kind and (generic := _YOUR.sub(lambda m: "oneself" if m[1] else "one's", form)) != form:
        yield from compile_form(generic, kind)
    if not kind and words[0] == "to" and len(words) > 2 and not gaps[1] and _may_be_verb(words[1]):
        yield from compile_form(form.split(maxsplit=1)[-1], "verb")


def _parse(form: str) -> tuple[list[str], tuple[Gap, ...]]:
    """Separate keywords from what stands between them. A final slot asks for nothing."""
    words: list[str] = []
    gaps: list[Gap] = []
    gap: list[str] = []
    units = split_units(form.split(), None)
    for index, unit in enumerate(units):
        owns = index + 1 < len(units) and units[index + 1].text == "'s"
        is_last_article = unit.text in lexicon.ARTICLES and index == len(units) - 1  # "plan A"
        if owns and (unit.text == "one" or unit.text in _OBJECTS):
            gap.append(OWN if unit.text == "one" else OWNER)
        elif unit.text in ("their", "its") and index:  # "sweep someone off their feet"
            gap.append(OWN)
        elif unit.text in _GAP_WORDS and not is_last_article:
            gap.append(_GAP_WORDS[unit.text])
        elif unit.letter in ".-":
            gap.append(",")
        elif not (unit.text == "'s" and gap and gap[-1] in (OWN, OWNER)):
            words.append("is" if (unit.text, unit.letter) == ("'s", "B") else unit.text)
            gaps.append(tuple(gap))
            gap = []
    return words, tuple(gaps)


def _likely_kinds(words: list[str], gaps: tuple[Gap, ...]) -> list[str]:
    if gaps[0]:
        return ["noun", "clause"]
    head = words[1] if words[0] == "not" and len(words) > 1 else words[0]
    if head in lexicon.FUNCTION_WORDS:
        return ["fixed"]
    return ["verb", "noun"] if _may_be_verb(head) else ["noun", "clause"]


def _may_be_verb(word: str) -> bool:
    """Tell whether a word is a verb's dictionary form, or too new to be known."""
    return word in verb_bases(word) or not verb_bases(word)


def _keyword(words: list[str], index: int, kind: str, verb: int | None) -> Keyword:
    text = words[index]
    before = words[index - 1] if index else ""
    if (
        text == "oneself"
        or (text == "one" and before in _BEFORE_SUBJECT)
        or (text == "not" and verb == index + 1)
    ):
        return Keyword(text, text, Varies.PRONOUN)
    if index == verb or (
        verb == index - 2 and before in ("and", "or") and text in verb_bases(text)
    ):
        return Keyword(text, text if text in verb_bases(text) else _verb_key(text), Varies.VERB)
    if text in lexicon.FUNCTION_WORDS:
        return Keyword(text, text, Varies.NEVER)
    has_tense = text in ("am", "is", "are") or (text in lexicon.AUXILIARIES and len(words) > 3)
    if has_tense or (kind == "clause" and index and verb_bases(text)):
        return Keyword(text, _verb_key(text), Varies.VERB)
    if kind == "verb":
        return Keyword(text, (*singulars(text), text)[0], Varies.NUMBER)
    return Keyword(text, text, Varies.PLURAL if kind == "noun" else Varies.NEVER)


def _verb_key(text: str) -> str:
    return (*verb_bases(text), text)[0]


def _reordered(active: Pattern) -> Iterator[Pattern]:
    """Move the object: "the beans were spilled", "threw the towel in"."""
    keywords, gaps = active.keywords, active.gaps
    if len(keywords) < 2 or keywords[0].key in lexicon.NEVER_PASSIVE:
        return
    has_particle = len(keywords) > 2 and keywords[1].text in lexicon.PARTICLES and not gaps[1]
    start = end = 1 + has_particle
    while end < len(keywords) and keywords[end].text not in _END_OF_OBJECT:
        if end > start and gaps[end]:
            break
        end += 1
    if end == start or OBJECT in gaps[start]:
        return
    yield Pattern(
        (*keywords[start:end], *keywords[:start], *keywords[end:]),
        (*gaps[start:end], (PASSIVE,), *gaps[1:start], *gaps[end:]),
        active.kind,
        verb=end - start,
        looseness=1,
    )
    if has_particle and end == len(keywords):
        shifted = (keywords[0], *keywords[2:], keywords[1])
        yield Pattern(shifted, (gaps[0], *gaps[2:], ()), active.kind, verb=0, looseness=1)
