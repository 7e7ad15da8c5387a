"""How a layer is declared. ``layers.py`` has the declarations."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any


@dataclass(frozen=True, eq=False)
class Layer:
    """One field of a token, of a span or of a sentence's note.

    Attributes:
        key: Its attribute in Python, and its key in JSON and Parquet. None is not written.
        type: str, int, float or bool.
        column: Its heading in CSV and Excel.
        conllu: Its attribute in CoNLL-U's MISC, or the field LEMMA or UPOS. A note's is empty.
        spacy: Its spaCy extension, if it has one.
        editable: Whether a person may edit it. A value that cannot be read is then an error.
        default: Gives the value where a file has none, from the text and the earlier layers.
        is_required: Whether a JSON record must have it. In a table, an empty label is false.
        is_probability: Whether it lies between 0 and 1.
        is_manual: Whether only a person sets it, so that freshly tagged text never has it.
        is_sparse: Whether a table has its column only if some row has a value.
    """

    key: str
    type: type
    column: str
    conllu: str
    spacy: str = ""
    _: KW_ONLY
    editable: bool = False
    default: Callable[[Mapping[str, Any]], object] = lambda _: None
    is_required: bool = False
    is_probability: bool = False
    is_manual: bool = False
    is_sparse: bool = False


@dataclass(frozen=True)
class SpanLayer:
    """One kind of span. Each has `text`, `start` and `end`.

    Attributes:
        key: Its attribute of a sentence, and its key in JSON, Parquet and spaCy's ``doc.spans``.
        type: Its dataclass.
        column: What the headings of its offsets begin with, as in idiom_start.
        conllu: Its attribute for the first and last word.
        fields: Its other fields. The first names it, and is `text` if it has no other name.
        label: Gives the word that is shown beside it.
    """

    key: str
    type: type
    column: str
    conllu: str
    _: KW_ONLY
    fields: tuple[Layer, ...]
    label: Callable[[Any], str]

    @property
    def offset_columns(self) -> tuple[str, str]:
        """The headings of its start and end."""
        return f"{self.column}_start", f"{self.column}_end"


@dataclass(frozen=True, kw_only=True)
class Layers:
    """A table of layers. Those of `notes` go into a comment in CoNLL-U, under their keys."""

    tokens: tuple[Layer, ...]
    spans: tuple[SpanLayer, ...]
    notes: tuple[Layer, ...]

    def named(self) -> Iterator[tuple[str, Layer]]:
        """Yield every field with its full name, such as tokens.score or idioms.gloss."""
        groups = [("tokens", self.tokens), *((kind.key, kind.fields) for kind in self.spans)]
        for group, layers in [*groups, ("note", self.notes)]:
            yield from ((f"{group}.{layer.key}", layer) for layer in layers)

    def only(self, names: Collection[str]) -> "Layers":
        """Return the part of the table that has these full names."""

        def kept(group: str, layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
            return tuple(layer for layer in layers if f"{group}.{layer.key}" in names)

        spans = (replace(kind, fields=kept(kind.key, kind.fields)) for kind in self.spans)
        return Layers(
            tokens=kept("tokens", self.tokens),
            spans=tuple(kind for kind in spans if kind.fields),
            notes=kept("note", self.notes),
        )
