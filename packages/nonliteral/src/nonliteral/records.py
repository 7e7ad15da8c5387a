"""Results. Offsets are half-open and count code points in the document's untouched text."""

from dataclasses import dataclass, field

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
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
