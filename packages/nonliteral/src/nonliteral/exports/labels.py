"""Labels that are written beside each word: yes or no as people type it, and idioms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from figcorpus import InputError
from nonliteral.exports.entries import score_of
from nonliteral.records import IdiomUse, Token

# Excel saves TRUE and FALSE in its own language.
_YES = "1 1.0 1,0 1.00 1,00 yes y true t x \u2713 \u2714 wahr vrai verdadero verdadeiro vero waar"
_NO = "0 0.0 0,0 0.00 0,00 no n false f - falsch faux falso onwaar"
_ANSWERS = dict.fromkeys([*_YES.split(), "metaphor", "figurative", "mrw"], True)
_ANSWERS |= dict.fromkeys([*_NO.split(), "literal", ""], False)


def answer(cell: str, column: str, place: str) -> bool:
    """Read a label. An empty one is no."""
    label = _ANSWERS.get(cell.strip().lstrip("'").lower())
    if label is None:
        raise InputError(
            f'{place}: {column} is "{cell[:40]}". '
            "Write 1, yes, TRUE or x for yes, and 0, no, FALSE or nothing for no."
        )
    return label


@dataclass(frozen=True, slots=True)
class IdiomMark:
    """What one word says of an idiom that it is in. An idiom added by hand has no `span`."""

    name: str
    span: tuple[int, int] | None
    figurative: str
    score: str
    gloss: str
    place: str


@dataclass
class _Draft:
    span: tuple[int, int] | None = None
    marks: list[IdiomMark] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


def gather_idioms(
    words: Iterable[tuple[Token, Sequence[IdiomMark]]], text: str, offset: int
) -> tuple[IdiomUse, ...]:
    """Join neighbouring words' marks into idioms, in a sentence that starts at `offset`."""
    drafts: list[_Draft] = []
    spanned: dict[tuple[str, tuple[int, int] | None], _Draft] = {}
    previous: dict[str, _Draft] = {}
    for token, marks in words:
        current = {}
        for mark in marks:
            draft = spanned.get((mark.name, mark.span)) or previous.get(mark.name)
            if draft is None or (mark.span and draft.span and mark.span != draft.span):
                drafts.append(draft := _Draft())
            if mark.span:
                draft.span, spanned[mark.name, mark.span] = mark.span, draft
            draft.marks.append(mark)
            draft.tokens.append(token)
            current[mark.name] = draft
        previous = current
    return tuple(_use(draft, text, offset) for draft in drafts)


def _use(draft: _Draft, text: str, offset: int) -> IdiomUse:
    first = draft.marks[0]
    given = [mark for mark in draft.marks if mark.figurative.strip()]
    labels = {answer(mark.figurative, "figurative", mark.place) for mark in given}
    if len(labels) > 1:
        raise InputError(
            f'{first.place}: some words of "{first.name}" are marked figurative, and some are not. '
            "Give all its words the same label."
        )
    edges = [draft.tokens[0].start, draft.tokens[-1].end, *(draft.span or ())]
    start, end = max(offset, min(edges)), min(offset + len(text), max(edges))
    words = text[start - offset : end - offset]
    if not any(map(str.isalnum, words)):
        raise InputError(f'{first.place}: "{first.name}" is beside no word. Clear it, or move it.')
    return IdiomUse(
        idiom=first.name,
        text=words,
        start=start,
        end=end,
        figurative=any(labels),
        score=score_of(first.score, any(labels)),
        gloss=first.gloss,
    )
