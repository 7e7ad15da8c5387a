"""Tokens, spans and sentences, and the table that says how each of their fields is stored.

Every format, Parquet's schema, the spaCy component and the report loop over `LAYERS`. So a new
label is a field here and a line in the table. Give it a default, as older files lack it.
"""

from dataclasses import dataclass, field

from figcorpus.documents import NO_NOTE, SentenceNote
from nonliteral.records.schema import Layer, Layers, SpanLayer


@dataclass(frozen=True, slots=True, kw_only=True)
class Token:
    """A word or mark.

    `score` is the probability that it is used metaphorically. `corrected` is true if a person has
    changed its label in a report.
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    metaphor: bool
    score: float
    corrected: bool | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class IdiomUse:
    """An idiom's words, under its dictionary form.

    `score` is the probability that they are meant figuratively here, and `gloss` is that meaning.
    """

    idiom: str
    text: str
    start: int
    end: int
    figurative: bool
    score: float
    gloss: str
    corrected: bool | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    """A tagged sentence. `idioms` holds literal uses too.

    In a `Document` it also has its `number`, and the `note` from its file.
    """

    text: str
    start: int
    end: int
    tokens: tuple[Token, ...] = field(repr=False)
    idioms: tuple[IdiomUse, ...] = field(repr=False)
    number: int | None = field(default=None, repr=False, compare=False)
    note: SentenceNote = field(default=NO_NOTE, repr=False, compare=False)


# fmt: off
_TOKENS = (
    # Key, type, table column, CoNLL-U attribute, spaCy extension. spaCy has its own lemma and tag.
    Layer("lemma", str, "lemma", "LEMMA", default=lambda token: token["text"].lower()),
    Layer("pos", str, "pos", "UPOS", default=lambda _: ""),
    Layer("metaphor", bool, "metaphor", "Metaphor", "is_metaphor", editable=True, is_required=True),
    Layer("score", float, "score", "MetaphorScore", "metaphor_score", is_probability=True,
          default=lambda token: float(token["metaphor"])),
    Layer("corrected", bool, "word_changed_in_report", "MetaphorCorrected", is_manual=True,
          is_sparse=True),
)

IDIOMS = SpanLayer(
    "idioms", IdiomUse, "idiom", "IdiomSpan",
    label=lambda use: "figurative" if use.figurative else "literal",
    fields=(
        Layer("idiom", str, "idiom", "IdiomName", "idiom", editable=True, is_required=True),
        Layer("figurative", bool, "figurative", "IdiomFigurative", "is_figurative", editable=True,
              is_required=True),
        Layer("score", float, "idiom_score", "IdiomScore", "figurative_score", is_probability=True,
              default=lambda use: float(use["figurative"])),
        Layer("gloss", str, "gloss", "IdiomGloss", "idiom_gloss", default=lambda _: ""),
        Layer("corrected", bool, "idiom_changed_in_report", "IdiomCorrected", is_manual=True,
              is_sparse=True),
    ),
)

_NOTES = (
    Layer("start_time", float, "start_time", "", is_sparse=True),
    Layer("end_time", float, "end_time", "", is_sparse=True),
    Layer("checked", bool, "checked", "", editable=True, is_manual=True, is_sparse=True),
)
# fmt: on

LAYERS = Layers(tokens=_TOKENS, spans=(IDIOMS,), notes=_NOTES)
