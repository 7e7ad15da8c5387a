"""Pairing the words of two labelled files, whatever their formats and sentence borders."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from figcorpus import InputError
from figcorpus.spelling import is_wordlike, plain_spelling
from nonliteral.evaluation.agreement.names import document_names
from nonliteral.formats.tables.cells import printable
from nonliteral.formats.tables.columns import in_context
from nonliteral.records.layers import Token
from nonliteral.records.record import Tagged

_REACH = 50


@dataclass(frozen=True, slots=True)
class Place:
    """A token, and where it is. `name` tells its document from the file's others."""

    name: str
    record: Tagged
    token: Token

    def context(self, start: int, end: int) -> str:
        """Return the words around a span of the sentence, on one line."""
        offset = self.record.sentence.start
        text = in_context(self.record.sentence.text, start - offset, end - offset, _REACH)
        return " ".join(printable(text).split())

    def __str__(self) -> str:
        context = self.context(self.token.start, self.token.end)
        return f'"{context}" (document {self.name}, sentence {self.record.number})'


Pair = tuple[Place, Place]


def pair_files(
    a: Sequence[Tagged], b: Sequence[Tagged], titles: Sequence[str], *, shared: bool
) -> list[Pair]:
    """Pair all the words of two files, or with `shared` those that both have."""
    names = document_names(*({(record.source, record.doc) for record in file} for file in (a, b)))
    first, second = (
        [Place(names[r.source, r.doc], r, token) for r in file for token in r.sentence.tokens]
        for file in (a, b)
    )
    if pairs := _pair_shared(first, second) if shared else _pair_all(first, second, titles):
        return pairs
    raise InputError(
        f"{titles[0]} and {titles[1]} have no labelled words in common. "
        "Label the same export twice, keeping its document names."
    )


def only_checked(pairs: list[Pair], warn: Callable[[str], None], *, checked: bool) -> list[Pair]:
    """Leave out the sentences that a coder has not checked or, without `checked`, warn of them."""
    kept = [(a, b) for a, b in pairs if False not in (a.record.note.checked, b.record.note.checked)]
    if checked and not kept:
        raise InputError("No sentence is checked in both files. Check some, or drop --checked.")
    if not checked and len(kept) < len(pairs):
        warn(
            f"{len(pairs) - len(kept):,} of the {len(pairs):,} words are in sentences "
            "that a coder has not checked. They keep the model's labels, which makes agreement run "
            "high. Pass --checked to leave them out."
        )
    return kept if checked else pairs


def _pair_all(first: Sequence[Place], second: Sequence[Place], names: Sequence[str]) -> list[Pair]:
    """Pair every word, or say where the two texts part. Punctuation may differ."""
    ours, theirs = deque(first), deque(_in_order_of(first, second))
    pairs = []
    while ours or theirs:
        if ours and theirs and _is_same(ours[0].token.text, theirs[0].token.text):
            pairs.append((ours.popleft(), theirs.popleft()))
        elif ours and not is_wordlike(ours[0].token.text):
            ours.popleft()
        elif theirs and not is_wordlike(theirs[0].token.text):
            theirs.popleft()
        else:
            a, b = (
                f"{name} has {rest[0]}" if rest else f"{name} ends"
                for name, rest in zip(names, (ours, theirs), strict=True)
            )
            raise InputError(
                f"The files cover different text. After {len(_words(pairs)):,} words in common, "
                f"{a}, but {b}. Label the same export twice, or pass --shared to compare only the "
                "words that are in both."
            )
    return _words(pairs)


def _pair_shared(first: Sequence[Place], second: Sequence[Place]) -> list[Pair]:
    """Pair the words that both have, at the same offset in a document of the same name."""
    waiting: defaultdict[tuple[str, int, str], deque[Place]] = defaultdict(deque)
    for place in second:
        waiting[_key(place)].append(place)
    return _words(
        (place, waiting[_key(place)].popleft()) for place in first if waiting[_key(place)]
    )


def _words(pairs: Iterable[Pair]) -> list[Pair]:
    return [(a, b) for a, b in pairs if is_wordlike(a.token.text) or is_wordlike(b.token.text)]


def _key(place: Place) -> tuple[str, int, str]:
    return place.name, place.token.start, _in_ascii(place.token.text)


def _is_same(first: str, second: str) -> bool:
    """Saving in Windows-1252 turns other letters into question marks, or the nearest it has."""
    if first == second or (
        not (first + second).isascii() and _in_ascii(first) == _in_ascii(second)
    ):
        return True
    return len(first) == len(second) and all(
        a == b or not (a + b).isascii() for a, b in zip(first, second, strict=True)
    )


def _in_ascii(word: str) -> str:
    return plain_spelling(word).encode("ascii", errors="replace").decode()


def _in_order_of(first: Sequence[Place], second: Sequence[Place]) -> Iterator[Place]:
    """Where both have the same documents, their order does not matter."""
    ours = [doc for doc, _ in groupby(first, key=lambda place: place.name)]
    theirs = [(doc, list(each)) for doc, each in groupby(second, key=lambda p: p.name)]
    by_name = dict(theirs)
    if len(ours) == len(theirs) == len(by_name) and set(ours) == by_name.keys():
        return (place for doc in ours for place in by_name[doc])
    return iter(second)
