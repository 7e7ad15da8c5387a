"""The spaCy component: ``nlp.add_pipe("nonliteral")``. spaCy finds it by its entry point."""

import os
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import nonliteral
from nonliteral.records.layers import LAYERS
from nonliteral.records.schema import Layer

if TYPE_CHECKING:  # spaCy imports this module for every pipeline, so it must load no model.
    from nonliteral import Analyzer, Document

_TOKEN_LAYERS = [layer for layer in LAYERS.tokens if layer.spacy]


class FigurativeSpans:
    """Sets ``doc.spans["metaphors"]`` and a group for each kind of span, whatever the tokenizer."""

    def __init__(self, **settings: Any) -> None:
        for layer in _TOKEN_LAYERS:
            if not Token.has_extension(layer.spacy):
                Token.set_extension(layer.spacy, default=_default(layer))
        for layer in (layer for kind in LAYERS.spans for layer in kind.fields if layer.spacy):
            if not Span.has_extension(layer.spacy):
                Span.set_extension(layer.spacy, default=None)
        self._settings = settings
        self._loaded = {os.getpid(): nonliteral.load(**settings)}

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self._analyzer()(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        """Annotate many documents. The analyzer makes its own batches, by words."""
        ahead, behind = tee(docs)
        return map(_annotated, behind, self._analyzer().pipe(doc.text for doc in ahead))

    def __getstate__(self) -> dict[str, object]:
        return {"_settings": self._settings, "_loaded": {}}

    def _analyzer(self) -> "Analyzer":
        """With ``n_process``, each process loads its own: threads do not survive a fork."""
        if os.getpid() not in self._loaded:
            self._loaded[os.getpid()] = nonliteral.load(**self._settings)
        return self._loaded[os.getpid()]


@Language.factory(
    "nonliteral",
    default_config={"model": "small", "device": "auto", "threshold": None, "idioms": None},
    assigns=["doc.spans", *(f"token._.{layer.spacy}" for layer in _TOKEN_LAYERS)],
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    device: str,
    threshold: float | None,
    idioms: str | list[str] | dict[str, str] | None,
) -> FigurativeSpans:
    """Build the component. The settings are those of `nonliteral.load`."""
    return FigurativeSpans(model=model, device=device, threshold=threshold, idioms=idioms or ())


def _annotated(doc: Doc, document: "Document") -> Doc:
    for token in doc if "metaphors" in doc.spans else ():  # Clear an earlier run's values.
        for layer in _TOKEN_LAYERS:
            setattr(token._, layer.spacy, _default(layer))
    metaphors: dict[tuple[int, int], Span] = {}
    # Where one of spaCy's tokens holds several words, that with the highest score comes last.
    for word in sorted(document.tokens, key=lambda word: word.score):
        if span := doc.char_span(word.start, word.end, "METAPHOR", alignment_mode="expand"):
            for token in span:
                _copy(_TOKEN_LAYERS, word, token)
            if word.metaphor:
                metaphors[span.start, span.end] = span
    doc.spans["metaphors"] = [span for _, span in sorted(metaphors.items())]
    for kind in LAYERS.spans:
        doc.spans[kind.key] = []
        for each in (each for s in document.sentences for each in getattr(s, kind.key)):
            label = kind.label(each).upper()
            if span := doc.char_span(each.start, each.end, label, alignment_mode="expand"):
                _copy(kind.fields, each, span)
                doc.spans[kind.key].append(span)
    return doc


def _copy(layers: Iterable[Layer], ours: object, theirs: Token | Span) -> None:
    for layer in layers:
        if layer.spacy:
            setattr(theirs._, layer.spacy, getattr(ours, layer.key))


def _default(layer: Layer) -> object:
    """Return the value of a token that holds no word, such as white space."""
    return False if layer.is_required else layer.default({"text": "", "metaphor": False})
