"""What may stand between an idiom's keywords, as expressions over the letters of `units`.

A verdict is a looseness: 0 for the dictionary form, more for each departure from it, and None for
words that are merely near each other.
"""

import re
from collections.abc import Sequence

from idiom_fusion.spotting import lexicon
from idiom_fusion.spotting.patterns import OBJECT, OWN, OWNER, PASSIVE, Gap, Pattern, Varies
from idiom_fusion.spotting.units import Unit

_ADJECTIVES = r"(?:R{0,2}[AU][,C]?){0,2}R{0,2}[AU]"
_MODIFIERS = rf"(?:{_ADJECTIVES}R?|R?G)?[NM]?"
_NOUN = rf"{_MODIFIERS}[NMU]"
_OWNER = rf"(?:[PH]|(?:[DTPH]?{_NOUN}|[OA]|DA)[S'])"
_PHRASE = rf"(?:[OH]D?|[DT]|(?:D?[DT]|{_OWNER})?{_NOUN})"

_IS_ADJECTIVES = re.compile(_ADJECTIVES).fullmatch
_IS_MODIFIERS = re.compile(_MODIFIERS).fullmatch
_IS_OWNER = re.compile(_OWNER).fullmatch
_IS_OBJECT = re.compile(rf"{_PHRASE}(?:C{_PHRASE})?").fullmatch
_IS_DETERMINED = re.compile(rf"R?A?(?:D?[DT]|{_OWNER})?{_MODIFIERS}").fullmatch
_IS_ADVERBS = re.compile(r"R{1,2}|RA|[OT]R").fullmatch
_DEGREE_PHRASES = (["a", "bit"], ["a", "little"], ["a", "little", "bit"])
_SOME = (["some"], ["any"], ["a", "few"])
_IS_PASSIVE = re.compile(rf"(?:I{_PHRASE})?[TW]?[XRY]*[BS][BRD]*").fullmatch
_IS_RELATIVE = re.compile(r"[TW]?O[XRB]*|Y").fullmatch


def letters(units: Sequence[Unit]) -> str:
    """Spell out the word classes, with one letter for a whole hyphenated word."""
    spelled = ""
    for unit in units:
        if unit.joined and spelled:
            spelled = spelled[:-1] + "U"
        elif unit.letter != "-":
            spelled += unit.letter
    return spelled


def judge_gap(pattern: Pattern, index: int, found: Sequence[Unit], keyword: Unit) -> int | None:
    """Judge the units found before keyword `index`, which is not the first."""
    expected = pattern.gaps[index]
    if [unit.text for unit in found] == list(expected):
        return 0
    # Hyphens and closing quotes may stand beside any keyword, and a comma where one is expected.
    ignored = "-'," if "," in expected else "-'"
    while found and found[0].letter in ignored:
        found = found[1:]
    expected = tuple(item for item in expected if item != ",")
    if any(unit.letter == "-" for unit in found):
        found = [unit for unit in found if unit.letter != "-"]
    if expected == (PASSIVE,):
        return _judge_passive(pattern, letters(found), keyword)
    return _judge(pattern, index, expected, found, keyword)


def _judge(
    pattern: Pattern, index: int, expected: Gap, found: Sequence[Unit], keyword: Unit
) -> int | None:
    if not expected:
        return _judge_insertion(pattern, index, found, keyword) if found else 0
    if expected[0] == OBJECT:
        verdicts = [
            rest + slot
            for cut in range(len(found) + 1)
            if (slot := _judge_object(pattern, found[:cut])) is not None
            and (len(expected) > 1 or cut == len(found) or found[cut].letter == "R")
            and (rest := _judge(pattern, index, expected[1:], found[cut:], keyword)) is not None
            and (rest < 2 or len(pattern.keywords) > 2)
        ]
        return min(verdicts, default=None)
    if expected[-1] in (OWN, OWNER):
        return _judge_owner(pattern, expected[-1], found[len(expected) - 1 :])
    return _judge_article(pattern, index, expected[-1], found, keyword)


def _judge_passive(pattern: Pattern, spelled: str, verb: Unit) -> int | None:
    if _IS_PASSIVE(spelled):
        is_participle = verb.letter in "VGU" or verb.text.endswith("ed")
        return 0 if is_participle and not verb.text.endswith("ing") else None
    is_light = pattern.keywords[pattern.verb or 0].key in lexicon.LIGHT_VERBS
    # "the strings that she pulled", "an axe to grind"
    return 1 if _IS_RELATIVE(spelled) and verb.letter in "VGU" and not is_light else None


def _judge_object(pattern: Pattern, found: Sequence[Unit]) -> int | None:
    if found:
        return 0 if _IS_OBJECT(letters(found)) else None
    # The object has moved: "he was taken to task", "what she brings to the table".
    return 1 if len(pattern.keywords) > 2 or pattern.kind == "verb" else None


def _judge_owner(pattern: Pattern, slot: str, found: Sequence[Unit]) -> int | None:
    spelled = letters(found)
    for cut in range(len(spelled), 0, -1):
        owner, rest = spelled[:cut], spelled[cut:]
        is_generic = found[0].text == "one" and cut == 2
        if _IS_OWNER(owner) and (slot == OWNER or cut == 1 or is_generic):
            if not rest or (rest == "A" and found[-1].text == "own"):
                return 0
            if _IS_ADJECTIVES(rest) and (pattern.kind == "verb" or len(pattern.keywords) > 2):
                return 1
    # "a chip on the shoulder"
    if spelled == "D" and found[0].text in lexicon.ARTICLES:
        content = [k for k in pattern.keywords if k.text not in lexicon.FUNCTION_WORDS]
        if len(pattern.keywords) > 2 and len(content) > 1 + _is_light(pattern):
            return 2
    return None


def _judge_article(
    pattern: Pattern, index: int, article: str, found: Sequence[Unit], keyword: Unit
) -> int | None:
    spelled = letters(found)
    if found and found[0].text in (("a", "an") if article == "a" else ("the",)):
        if len(found) == 1:
            return 0
        if pattern.kind == "verb":
            return 1 if _IS_MODIFIERS(spelled[1:]) or spelled[1:] == "R" else None
        is_modified = _IS_ADJECTIVES(spelled[1:]) or spelled[1:] in ("R", "G")
        return 1 if is_modified and _is_distinctive(pattern) else None
    if pattern.kind != "verb":
        # Long sayings survive a changed article: "like a deer in headlights".
        return 2 if len(pattern.keywords) > 3 and spelled in ("", "D") else None
    return _judge_determiner(pattern, index, spelled, keyword)


def _judge_determiner(pattern: Pattern, index: int, spelled: str, keyword: Unit) -> int | None:
    """Judge a verb idiom's noun that has another determiner than its own, or none."""
    if keyword.letter not in "NU" and index == len(pattern.keywords) - 1:
        return None
    # "go to a town" and "come to the mind of" are not the idioms.
    after_preposition = pattern.keywords[index - 1].text in lexicon.PREPOSITIONS
    if after_preposition and _is_light(pattern) and spelled:
        return None
    return 2 if _IS_DETERMINED(spelled) else None


def _judge_insertion(
    pattern: Pattern, index: int, found: Sequence[Unit], keyword: Unit
) -> int | None:
    spelled = letters(found)
    before, text = pattern.keywords[index - 1], pattern.keywords[index].text
    follows_verb = pattern.verb is not None and index - 1 <= pattern.verb
    if pattern.kind == "clause" and re.fullmatch(r"[XRB]{1,3}", spelled):
        return 0  # "the penny has finally dropped"
    is_degree = _IS_ADVERBS(spelled) or [unit.text for unit in found] in _DEGREE_PHRASES
    if (follows_verb or before.key == "be") and is_degree:
        return 1  # "fell well short"
    if text in lexicon.FUNCTION_WORDS:
        # "bear this in mind"
        is_object = follows_verb and spelled in ("O", "H", "D", "T") and len(pattern.keywords) > 2
        return 1 if is_object and before.key not in lexicon.NEVER_PASSIVE else None
    if keyword.letter not in "NU" and index == len(pattern.keywords) - 1:
        return None
    if not (follows_verb or before.text in lexicon.PREPOSITIONS):
        return None
    if _IS_ADJECTIVES(spelled) and (pattern.kind == "verb" or _is_distinctive(pattern)):
        return 1  # "made medical history"
    if pattern.kind != "verb" or pattern.keywords[index].varies is not Varies.NUMBER:
        return None
    # A bare plural can take a determiner ("pulled the strings"), but not as a singular ("opened
    # the door"). A bare singular can take an amount only ("lost some face", not "lost the face").
    is_plural = pattern.keywords[index].key != text
    is_amount = found[0].text in lexicon.AMOUNTS
    if keyword.text == text and is_plural and [unit.text for unit in found] in _SOME:
        return 1
    if keyword.text == text and (is_plural or is_amount):
        return _judge_determiner(pattern, index, spelled, keyword)
    return None


def _is_light(pattern: Pattern) -> bool:
    return pattern.verb is not None and pattern.keywords[pattern.verb].key in lexicon.LIGHT_VERBS


def _is_distinctive(pattern: Pattern) -> bool:
    """Tell "under the microscope", which survives an adjective, from "on the table"."""
    return len(pattern.keywords) > 2 or pattern.keywords[0].text not in lexicon.COMMON_PREPOSITIONS


def judge_opening(pattern: Pattern, units: Sequence[Unit], first: int) -> tuple[int, int] | None:
    """Judge what precedes the first keyword. Return the looseness, and where the idiom starts."""
    expected = [item for item in pattern.gaps[0] if item not in (",", OBJECT)]
    if not expected:
        return 0, first
    if expected[-1] in (OWN, OWNER):
        for start in range(first - 1, max(first - 4, -1), -1):
            if _IS_OWNER(letters(units[start:first])):
                return 0, start
        return None
    articles = ("a", "an") if expected[-1] == "a" else ("the",)
    if first and units[first - 1].text in articles:
        return 0, first - 1
    is_passive = bool(pattern.verb) and pattern.gaps[pattern.verb or 0] == (PASSIVE,)
    return (1, first) if is_passive or len(pattern.keywords) > 2 else None
