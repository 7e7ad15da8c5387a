"""The spotter: candidates from the index, checked, with rival matches settled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from idiom_fusion.spotting.checks import judge
from idiom_fusion.spotting.index import PatternIndex
from idiom_fusion.spotting.inventory import Idiom, builtin_idioms
from idiom_fusion.spotting.patterns import compile_form
from idiom_fusion.spotting.units import split_units


@dataclass(frozen=True, slots=True)
class Match:
    """An idiom's words in a sentence, however they are meant.

    Attributes:
        idiom: The inventory's entry.
        start: The position of its first word.
        end: The position after its last word.
        keywords: The positions of its own words, without articles, slots and modifiers.
        looseness: 0 for the dictionary form, inflected or with its slots filled; more for each
            departure, such as a modifier, a passive or another determiner.
    """

    idiom: Idiom
    start: int
    end: int
    keywords: tuple[int, ...]
    looseness: int


class _Candidate(NamedTuple):
    looseness: int
    places: tuple[int, ...]
    owner: int
    start: int


class Spotter:
    """Finds idioms in inflected, hyphenated, passive and modified forms.

    Args:
        idioms: By default the built-in inventory. Where two match the same words equally well, the
            earlier one is reported.
    """

    def __init__(self, idioms: Iterable[Idiom] | None = None) -> None:
        self._idioms = builtin_idioms() if idioms is None else tuple(idioms)
        self._index = PatternIndex()
        for owner, idiom in enumerate(self._idioms):
            for form in (idiom.name, *idiom.variants):
                for pattern in compile_form(form, idiom.kind):
                    self._index.add(owner, pattern)

    def find(self, words: Sequence[str], tags: Sequence[str] | None = None) -> list[Match]:
        """Return the idioms in one sentence, in the order in which they start.

        Args:
            words: The sentence's words, punctuation included.
            tags: A universal part-of-speech tag for each word. Without them, more chance matches
                get through.
        """
        if isinstance(words, str):
            raise TypeError("Pass a list of words, not a string. figcorpus.split_words makes one.")
        if tags is not None and len(tags) != len(words):
            raise ValueError(f"Expected a tag for each of {len(words)} words, but got {len(tags)}.")
        units = split_units(words, tags)
        candidates = [
            _Candidate(verdict[0], places, owner, verdict[1])
            for owner, pattern, places in self._index.candidates(units)
            if (verdict := judge(pattern, units, places))
        ]
        matches = [
            Match(
                idiom=self._idioms[each.owner],
                start=units[each.start].position,
                end=units[each.places[-1]].position + 1,
                keywords=tuple(dict.fromkeys(units[place].position for place in each.places)),
                looseness=each.looseness,
            )
            for each in _settle(candidates)
        ]
        return sorted(matches, key=lambda match: (match.start, -match.end))


def _settle(candidates: list[_Candidate]) -> list[_Candidate]:
    """Take the tightest first, so that a loose match can never hide a tight one."""
    candidates.sort(key=lambda c: (c.looseness, -len(c.places), c.places[-1] - c.start, c.owner))
    claims: defaultdict[int, list[_Candidate]] = defaultdict(list)
    kept = []
    for each in candidates:
        if not any(_hides(rival, each) for place in each.places for rival in claims[place]):
            kept.append(each)
            for place in each.places:
                claims[place].append(each)
    return kept


def _hides(kept: _Candidate, other: _Candidate) -> bool:
    """Settle two candidates that share a word. `kept` is at least as tight as `other`."""
    if kept.owner == other.owner or set(other.places) <= set(kept.places):
        return True
    # A longer idiom is worth reporting round a tighter short one: "keep a keen eye on the ball".
    return kept.looseness < other.looseness and not set(kept.places) < set(other.places)
