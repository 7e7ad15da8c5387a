"""Where a sentence's spans lie among its tokens, and what to show beside them."""

from collections.abc import Iterator
from typing import Any

from nonliteral.records.layers import LAYERS, Sentence
from nonliteral.records.schema import SpanLayer


def spans_by_token(sentence: Sentence, kind: SpanLayer) -> Iterator[list[Any]]:
    """Yield, for each token, the spans of one kind that cover it."""
    waiting = sorted(getattr(sentence, kind.key), key=lambda span: span.start)[::-1]
    current: list[Any] = []
    for token in sentence.tokens:
        while waiting and waiting[-1].start < token.end:
            current = [*current, waiting.pop()]
        current = [span for span in current if span.end > token.start]
        yield current


def described_spans(sentence: Sentence) -> Iterator[tuple[Any, str, str, str]]:
    """Yield every span with its name, its label, and its gloss if that is what it means here."""
    for kind in LAYERS.spans:
        for span in getattr(sentence, kind.key):
            label = kind.label(span)
            gloss = "" if label == "literal" else getattr(span, "gloss", None) or ""
            yield span, getattr(span, kind.fields[0].key), label, gloss
