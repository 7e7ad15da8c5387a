"""Whether a candidate is a use of its idiom, and how far it departs from the dictionary form."""

from collections.abc import Sequence

from idiom_fusion.spotting import lexicon
from idiom_fusion.spotting.gaps import judge_gap, judge_opening
from idiom_fusion.spotting.patterns import OBJECT, Keyword, Pattern, Varies
from idiom_fusion.spotting.units import Unit, positives, singulars, verb_bases

# Departures add up. An idiom of two keywords has the least evidence to spare.
_LOOSEST_SHORT, _LOOSEST_LONG = 3, 4


def judge(pattern: Pattern, units: Sequence[Unit], places: Sequence[int]) -> tuple[int, int] | None:
    """Return a candidate's looseness and the index of its first unit, or None to reject it."""
    looseness = pattern.looseness
    for index, (keyword, place) in enumerate(zip(pattern.keywords, places, strict=True)):
        form = _judge_form(keyword, units[place])
        if form is None:
            return None
        looseness += form
        if index:
            gap = judge_gap(pattern, index, units[places[index - 1] + 1 : place], units[place])
            if gap is None or (units[place].joined and not _is_tied(units, places, index)):
                return None
            looseness += gap
    opening = judge_opening(pattern, units, places[0])
    if opening is None:
        return None
    looseness += opening[0]
    start = opening[1]
    if (
        looseness > (_LOOSEST_SHORT if len(places) < 3 else _LOOSEST_LONG)
        or units[start].joined
        or not _verb_fits(pattern, units, places, looseness)
        or not _ending_fits(pattern, units, start, places[-1], looseness)
    ):
        return None
    return looseness, start


def _judge_form(keyword: Keyword, unit: Unit) -> int | None:
    if unit.text == keyword.text:
        return 0
    if keyword.varies is Varies.VERB:
        is_form = keyword.key in (unit.text, *verb_bases(unit.text))
        return 0 if is_form and unit.letter not in "S'" else None
    if keyword.varies is Varies.PRONOUN:
        return 0
    if keyword.text in positives(unit.text):  # "drove a harder bargain"
        return 1 if unit.letter in "AZU" else None
    if keyword.varies is Varies.NEVER or keyword.key not in (unit.text, *singulars(unit.text)):
        return None
    if keyword.varies is Varies.PLURAL:
        return 0 if unit.letter in "NMU" else None
    return 1 if unit.letter in "NU" else None


def _is_tied(units: Sequence[Unit], places: Sequence[int], index: int) -> bool:
    """Tell "state-of-the-art" from "broke the pack-ice", where a stranger shares the word."""
    place = places[index] - 1
    return place == places[index - 1] or units[place].letter in "DPH"


def _verb_fits(
    pattern: Pattern, units: Sequence[Unit], places: Sequence[int], looseness: int
) -> bool:
    if pattern.verb is None:
        return True
    place = places[pattern.verb]
    verb = units[place]
    if pattern.verb == 0 and len(places) == 2 and OBJECT in pattern.gaps[1]:
        between = units[place + 1 : places[1]]
        # With its object gone, only a passive is left: "he was sent packing".
        if all(unit.letter in "DA" for unit in between) and len(between) < len(pattern.gaps[1]):
            return any(unit.letter == "B" for unit in units[max(0, place - 2) : place])
    if verb.letter in "NMA" and pattern.verb == 0:
        # Taggers slip on a bare verb, so the exact words are refused only inside a noun phrase.
        in_noun_phrase = place > 0 and units[place - 1].letter in "DPAS"
        return not looseness and (
            not in_noun_phrase or len(places) > 2 or verb.text.endswith("ing")
        )
    return True


def _ending_fits(
    pattern: Pattern, units: Sequence[Unit], start: int, last: int, looseness: int
) -> bool:
    """Refuse an idiom whose last word belongs to what follows: "broke the ice cream maker"."""
    if last + 1 == len(units):
        return True
    following = units[last + 1]
    if following.joined:
        return False
    if pattern.kind == "final":
        return following.letter in ".,-C'" or following.text in lexicon.SUBJECTS
    short = len(pattern.keywords) < 3
    if units[last].letter not in "NMA" or not (short or looseness):
        return True
    if following.letter == "S":
        return pattern.kind == "noun"
    heads_compound = following.letter == "N" and following.text not in lexicon.TIME_NOUNS
    if pattern.kind == "verb":
        return not (heads_compound or (units[last].letter == "A" and following.letter in "AM"))
    # "in the red car", but "an on the spot fine" and "bread and butter issues".
    is_modifier = start > 0 and units[start - 1].letter in "DPA"
    is_everyday = pattern.keywords[0].text in lexicon.COMMON_PREPOSITIONS
    return not (heads_compound and is_everyday) or is_modifier
