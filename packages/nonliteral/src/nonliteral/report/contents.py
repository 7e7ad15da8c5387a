"""Sentences in the form that ``scripts/corpus.js`` reads."""

from dataclasses import asdict
from typing import Any

from figcorpus.spelling import is_wordlike
from nonliteral.formats.tables.cells import CONVERTED, PLAIN_INTEGER
from nonliteral.models import measured_scores
from nonliteral.records.layers import LAYERS
from nonliteral.records.record import Provenance, Tagged, as_dict
from nonliteral.records.word_classes import is_misleadingly_tagged

# The keys that all of a document's records share, and that the page holds once.
_SHARED = ("source", "doc", "columns")
_FIGURATIVE, _CORRECTED, _PUNCTUATION, _FUNCTION_WORD = 1, 2, 4, 8
# A token is packed as its start, end and flags, and then its value in each of these layers.
TOKEN_LAYERS = [layer.key for layer in LAYERS.tokens if layer.key not in ("metaphor", "corrected")]
CELL_RULES = {"converted": CONVERTED.pattern, "plain_integer": PLAIN_INTEGER.pattern}


def packed(record: Tagged) -> tuple[dict[str, Any], dict[str, Any]]:
    """Split the JSON record into the document's keys and the sentence's.

    The tokens become one flat list, which is far smaller, and quicker to parse. In it an empty
    list stands for a value that is the token's own text, as most lemmas are.
    """
    sentence, own = record.sentence, as_dict(record)
    shared = {key: own.pop(key) for key in _SHARED if key in own}
    values: list[object] = []
    for token in sentence.tokens:
        flags = (
            _FIGURATIVE * token.metaphor
            | _CORRECTED * bool(token.corrected)
            | _PUNCTUATION * (not is_wordlike(token.text))
            | _FUNCTION_WORD * is_misleadingly_tagged(token)
        )
        values += [token.start - sentence.start, token.end - sentence.start, flags]
        values += [[] if (v := getattr(token, key)) == token.text else v for key in TOKEN_LAYERS]
    if own.pop("checked", None) or any(x.corrected for x in sentence.tokens + sentence.idioms):
        own["checked"] = True
    return shared, own | {"tokens": values}


def described(model: Provenance) -> dict[str, Any]:
    """Return what the page says about a model."""
    return asdict(model) | {"scores": measured_scores(model.name) if model.is_shipped else {}}


def fingerprint_part(own: dict[str, Any]) -> bytes:
    """Return what corrections in the browser's storage depend on: a packed sentence's labels.

    Scores, tags and file names are left out, so that a report made again keeps its corrections.
    These bytes are hashed into the storage key, so a change here loses people's work.
    """
    step = 3 + len(TOKEN_LAYERS)
    starts = own["tokens"][::step]
    flags = [each & ~_FUNCTION_WORD for each in own["tokens"][2::step]]
    idioms = [
        (use["idiom"], use["figurative"], bool(use.get("corrected"))) for use in own["idioms"]
    ]
    return ascii((own["text"], starts, flags, idioms, "checked" in own)).encode()
