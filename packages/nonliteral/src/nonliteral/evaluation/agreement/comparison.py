"""From paired words to coefficients and disagreements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from figcorpus.metrics import Confusion
from nonliteral.evaluation.agreement.alignment import Pair, Place
from nonliteral.records.layers import IDIOMS, IdiomUse
from nonliteral.records.spans import spans_by_token
from nonliteral.records.word_classes import is_content_word


@dataclass(frozen=True)
class Agreement:
    """The measures on one subset, with A as the reference. One that is undefined is None."""

    subset: str
    items: int
    marked_a: int
    marked_b: int
    agreement: float | None
    kappa: float | None
    alpha: float | None
    precision: float | None
    recall: float | None
    f1: float | None

    @classmethod
    def of(cls, subset: str, c: Confusion) -> "Agreement":
        """Measure the counts."""
        a, b = c.true_positives + c.false_negatives, c.true_positives + c.false_positives
        return cls(
            subset,
            items=c.total,
            marked_a=a,
            marked_b=b,
            agreement=c.accuracy if c.total else None,
            kappa=c.kappa,
            alpha=c.alpha,
            **c.where_defined(),
        )


@dataclass(frozen=True)
class Disagreement:
    """A word or an idiom with two labels. An idiom that only one file lists is "absent"."""

    kind: str
    source: str
    doc: str
    sentence: int
    start: int
    end: int
    text: str
    a: str
    b: str
    context: str


def measure(pairs: Sequence[Pair]) -> list[Agreement]:
    """Measure all words, content words, and the idioms that both list."""
    content = [(a, b) for a, b in pairs if is_content_word(a.token if a.token.pos else b.token)]
    idioms = [(a.figurative, b.figurative) for _, a, b in _idioms(pairs) if a and b]
    subsets = {"all words": _labels(pairs), "content words": _labels(content), "idioms": idioms}
    return [Agreement.of(name, Confusion.of(each)) for name, each in subsets.items() if each]


def disagreements(pairs: Sequence[Pair]) -> Iterator[Disagreement]:
    """Yield the words that differ, in the text's order, and then the idioms."""
    for a, b in pairs:
        if a.token.metaphor != b.token.metaphor:
            labels = ("metaphor", "literal") if a.token.metaphor else ("literal", "metaphor")
            yield _disagreement("word", a, a.token.start, a.token.end, *labels)
    for (a, b), ours, theirs in _idioms(pairs):
        if (use := ours or theirs) and _reading(ours) != _reading(theirs):
            place = a if ours else b
            yield _disagreement(
                "idiom", place, use.start, use.end, _reading(ours), _reading(theirs)
            )


def _labels(pairs: Sequence[Pair]) -> list[tuple[bool, bool]]:
    return [(a.token.metaphor, b.token.metaphor) for a, b in pairs]


def _idioms(pairs: Sequence[Pair]) -> Iterator[tuple[Pair, IdiomUse | None, IdiomUse | None]]:
    """Match idioms by the paired words that they reach over, whatever they are called."""
    ours, theirs = (_by_words([pair[side] for pair in pairs]) for side in (0, 1))
    for words in sorted(ours.keys() | theirs.keys()):
        yield pairs[words[0]], ours.get(words), theirs.get(words)


def _by_words(places: Sequence[Place]) -> dict[tuple[int, int, int], IdiomUse]:
    """Key each idiom with its first and last word, and its rank among those that share them."""
    found: dict[tuple[int, int, int], IdiomUse] = {}
    for _, group in groupby(enumerate(places), key=lambda each: id(each[1].record.sentence)):
        numbered = list(group)
        sentence = numbered[0][1].record.sentence
        covering = dict(zip(sentence.tokens, spans_by_token(sentence, IDIOMS), strict=True))
        reach: dict[IdiomUse, list[int]] = {}
        for index, place in numbered:
            for use in covering[place.token]:
                reach.setdefault(use, []).append(index)
        for use, indices in reach.items():
            rank = 0
            while (indices[0], indices[-1], rank) in found:
                rank += 1
            found[indices[0], indices[-1], rank] = use
    return found


def _reading(use: IdiomUse | None) -> str:
    return "absent" if use is None else "figurative" if use.figurative else "literal"


def _disagreement(kind: str, place: Place, start: int, end: int, a: str, b: str) -> Disagreement:
    sentence = place.record.sentence
    text = sentence.text[start - sentence.start : end - sentence.start]
    names = (place.record.source, place.name, place.record.number)
    return Disagreement(kind, *names, start, end, text, a, b, place.context(start, end))
