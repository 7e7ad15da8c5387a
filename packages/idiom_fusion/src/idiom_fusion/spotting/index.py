"""A trie over keywords, so that a sentence meets only the patterns whose words it has."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from idiom_fusion.spotting import lexicon
from idiom_fusion.spotting.patterns import Pattern
from idiom_fusion.spotting.units import Unit, positives, singulars, verb_bases

_WIDEST_GAP = 6
_ALL_GAPS = 6  # Units besides those that the dictionary form has between its keywords.
_STANDS_FOR = (
    dict.fromkeys(lexicon.SUBJECTS, "one")
    | dict.fromkeys(lexicon.REFLEXIVES, "oneself")
    | dict.fromkeys(lexicon.NEGATIONS, "not")
)


class _Node:
    __slots__ = ("children", "most_slots", "patterns")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = {}
        self.patterns: list[tuple[int, Pattern]] = []
        # The most articles and slots that any pattern has just before this keyword.
        self.most_slots = 0


class PatternIndex:
    """Finds each place where a pattern's keywords stand in order, and close together."""

    def __init__(self) -> None:
        self._root = _Node()

    def add(self, owner: int, pattern: Pattern) -> None:
        """File a pattern with the number of its idiom."""
        node = self._root
        for keyword, gap in zip(pattern.keywords, pattern.gaps, strict=True):
            if keyword.key not in node.children:
                node.children[keyword.key] = _Node()
            node = node.children[keyword.key]
            node.most_slots = max(node.most_slots, len(gap))
        node.patterns.append((owner, pattern))

    def candidates(self, units: Sequence[Unit]) -> Iterator[tuple[int, Pattern, tuple[int, ...]]]:
        """Yield an idiom's number, its pattern, and the index of the unit for each keyword."""
        keys = [_keys(unit.text) for unit in units]
        present = set().union(*keys)
        paths: list[tuple[_Node, tuple[int, ...], int]] = []
        for start, first_keys in enumerate(keys):
            for key in first_keys:
                if node := self._root.children.get(key):
                    paths.append((node, (start,), _ALL_GAPS))
            while paths:
                node, places, spare = paths.pop()
                for owner, pattern in node.patterns:
                    yield owner, pattern, places
                if node.children.keys().isdisjoint(present):  # True of most, and quick to tell.
                    continue
                after = places[-1] + 1
                for place in range(after, min(after + _WIDEST_GAP + 1, len(units))):
                    for key in keys[place]:
                        if child := node.children.get(key):
                            used = max(0, place - after - child.most_slots)
                            # A hyphen between keywords is free: "state - of - the - art".
                            used -= used and units[place - 1].letter == "-"
                            if used <= spare:
                                paths.append((child, (*places, place), spare - used))


@lru_cache(maxsize=20_000)
def _keys(text: str) -> tuple[str, ...]:
    forms = (
        text,
        _STANDS_FOR.get(text, text),
        *verb_bases(text),
        *singulars(text),
        *positives(text),
    )
    return tuple(dict.fromkeys(forms))
