"""Results. Offsets are half-open and count code points in the document's untouched text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nonliteral.token_columns import TokenColumns, TokenRow

__all__ = ["Document", "IdiomUse", "Sentence", "Token"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Token:
    """A word or mark. `score` is the probability that it is used metaphorically."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    metaphor: bool
    score: float


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomUse:
    """An idiom's words, under its dictionary form. `score` is the probability of its gloss."""

    idiom: str
    text: str
    start: int
    end: int
    figurative: bool
    score: float
    gloss: str


class _MadeOnDemand:
    """Builds a sentence's `tokens` when they are first read, if it was given columns instead."""

    __slots__ = ("_columns",)
    _columns: TokenColumns

    if not TYPE_CHECKING:  # A type checker would take it to allow any attribute.

        def __getattr__(self, name: str) -> tuple[Token, ...]:
            if name != "tokens":
                raise AttributeError(f"'Sentence' object has no attribute {name!r}")
            tokens = tuple(
                Token(text=a, start=b, end=c, lemma=d, pos=e, metaphor=f, score=g)
                for a, b, c, d, e, f, g in self._columns.rows()
            )
            object.__setattr__(self, "tokens", tokens)
            return tokens


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence(_MadeOnDemand):
    """A tagged sentence. `idioms` holds literal uses too."""

    text: str
    start: int
    end: int
    tokens: tuple[Token, ...] = field(repr=False)
    idioms: tuple[IdiomUse, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A tagged text. One without words has a single sentence without tokens."""

    text: str
    sentences: tuple[Sentence, ...] = field(repr=False)

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Every word and mark."""
        return tuple(token for sentence in self.sentences for token in sentence.tokens)

    @property
    def metaphors(self) -> tuple[Token, ...]:
        """The words that are used metaphorically."""
        return tuple(token for token in self.tokens if token.metaphor)

    @property
    def idioms(self) -> tuple[IdiomUse, ...]:
        """Every idiom, whether figurative or literal."""
        return tuple(use for sentence in self.sentences for use in sentence.idioms)


def from_columns(
    text: str, start: int, end: int, columns: TokenColumns, idioms: tuple[IdiomUse, ...]
) -> Sentence:
    """Make a sentence that has no `Token` objects until one is asked for."""
    sentence = Sentence(text=text, start=start, end=end, tokens=(), idioms=idioms)
    object.__delattr__(sentence, "tokens")
    object.__setattr__(sentence, "_columns", columns)
    return sentence


def token_rows(sentence: Sentence) -> Iterator[TokenRow]:
    """Yield each token's values, without making `Token` objects."""
    if columns := getattr(sentence, "_columns", None):
        return TokenColumns.rows(columns)
    return ((t.text, t.start, t.end, t.lemma, t.pos, t.metaphor, t.score) for t in sentence.tokens)
