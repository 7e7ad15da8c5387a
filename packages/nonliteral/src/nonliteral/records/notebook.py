"""Sentences as HTML for a notebook. The styles are inline, since notebooks strip style sheets."""

from collections.abc import Iterator, Sequence
from html import escape

from nonliteral.controls import visible
from nonliteral.records.layers import LAYERS, Sentence, Token
from nonliteral.records.spans import described_spans, spans_by_token

_MOST_TOKENS = 5000  # A notebook stores what it shows.
# See-through colours suit light and dark themes alike.
_METAPHOR = "background:rgba(255,170,0,.35);color:inherit;border-radius:.2em;padding:0 .1em"
_SPAN = "text-decoration:underline 2px rgb(30,140,200);text-underline-offset:.25em"
_NOTE = "margin-left:1.5em;font-size:.9em;opacity:.8"


def as_html(sentences: Sequence[Sentence]) -> str:
    """Shade the metaphors, underline the spans, and explain each span beneath its sentence."""
    parts, shown = [], 0
    for index, sentence in enumerate(sentences):
        if shown > _MOST_TOKENS:
            parts.append(f'<div style="{_NOTE}">… and {len(sentences) - index:,} more</div>')
            break
        shown += len(sentence.tokens)
        parts.append(f"<div>{''.join(_marked(sentence))}</div>")
        for _, name, label, gloss in described_spans(sentence):
            meaning = _text(f"{label}: {gloss}" if gloss else label)
            parts.append(f'<div style="{_NOTE}"><b>{_text(name)}</b> {meaning}</div>')
    # The classes keep MathJax from taking the text between two dollar signs for a formula.
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.8">'
    return f"{opening}{''.join(parts)}</div>"


def _marked(sentence: Sentence) -> Iterator[str]:
    covering = (spans_by_token(sentence, kind) for kind in LAYERS.spans)
    end, was_covered = sentence.start, False
    for token, *spans in zip(sentence.tokens, *covering, strict=True):
        is_covered = any(spans)
        between = sentence.text[end - sentence.start : token.start - sentence.start]
        yield "</span>" * (was_covered and not is_covered) + escape(between)
        yield f'<span style="{_SPAN}">' * (is_covered and not was_covered) + _word(token)
        end, was_covered = token.end, is_covered
    yield "</span>" * was_covered + escape(sentence.text[end - sentence.start :])


def _word(token: Token) -> str:
    if not token.metaphor:
        return _text(token.text)
    values = ((layer.key, getattr(token, layer.key)) for layer in LAYERS.tokens)
    title = ", ".join(f"{key}: {value}" for key, value in values if value is not None)
    return f'<mark style="{_METAPHOR}" title="{_text(title)}">{_text(token.text)}</mark>'


def _text(text: str) -> str:
    return escape(visible(text))
