"""The spaCy component: ``nlp.add_pipe("nonliteral")``. spaCy finds it by its entry point."""

import os
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token

import nonliteral

if TYPE_CHECKING:  # spaCy imports this module for every pipeline, so it must load no model.
    from nonliteral import Analyzer, Document

_EXTENSIONS = (
    (Token, "is_metaphor", False),
    (Token, "metaphor_score", 0.0),
    (Span, "idiom", None),
    (Span, "idiom_gloss", None),
    (Span, "is_figurative", None),
    (Span, "figurative_score", None),
)


class FigurativeSpans:
    """Sets ``doc.spans["metaphors"]`` and ``doc.spans["idioms"]``, whatever the tokenizer."""

    def __init__(self, **settings: Any) -> None:
        for kind, name, default in _EXTENSIONS:
            if not kind.has_extension(name):
                kind.set_extension(name, default=default)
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
    assigns=["doc.spans", "token._.is_metaphor", "token._.metaphor_score"],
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
    metaphors: dict[tuple[int, int], Span] = {}
    for token in doc if "metaphors" in doc.spans else ():  # From an earlier run.
        token._.is_metaphor, token._.metaphor_score = False, 0.0
    for word in document.tokens:
        span = doc.char_span(word.start, word.end, "METAPHOR", alignment_mode="expand")
        if span is None:
            continue
        for token in span:
            token._.is_metaphor |= word.metaphor
            token._.metaphor_score = max(token._.metaphor_score, word.score)
        if word.metaphor:
            metaphors[span.start, span.end] = span
    idioms = []
    for use in document.idioms:
        label = "FIGURATIVE" if use.figurative else "LITERAL"
        if span := doc.char_span(use.start, use.end, label, alignment_mode="expand"):
            span._.idiom, span._.idiom_gloss = use.idiom, use.gloss
            span._.is_figurative, span._.figurative_score = use.figurative, use.score
            idioms.append(span)
    doc.spans["metaphors"] = SpanGroup(doc, name="metaphors", spans=list(metaphors.values()))
    doc.spans["idioms"] = SpanGroup(doc, name="idioms", spans=idioms)
    return doc
