"""Sentences in the form that ``scripts/corpus.js`` reads."""

from typing import Any

from figcorpus.documents import InputText
from figcorpus.spelling import is_wordlike
from nonliteral.records import Sentence
from nonliteral.word_classes import is_misleadingly_tagged
from nonliteral.writers.jsonl import record_of

# The keys that all of a document's records share, and that the page holds once.
_SHARED = ("source", "doc", "columns")
_FIGURATIVE, _CORRECTED, _PUNCTUATION, _FUNCTION_WORD = 1, 2, 4, 8
_VALUES = 6  # For each token.


def packed(
    document: InputText, number: int, sentence: Sentence
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Split ``tag``'s record into the document's keys and the sentence's.

    The tokens become one flat list, which is far smaller, and quicker to parse.
    """
    note = document.note(number)
    record: dict[str, Any] = record_of(document, number, sentence)
    shared = {key: record.pop(key) for key in _SHARED if key in record}
    record["tokens"] = [
        value
        for token in sentence.tokens
        for value in (
            token.start - sentence.start,
            token.end - sentence.start,
            0 if token.lemma == token.text else token.lemma,
            token.pos,
            token.score,
            _FIGURATIVE * token.metaphor
            | _CORRECTED * (token.start in note.corrected_tokens)
            | _PUNCTUATION * (not is_wordlike(token.text))
            | _FUNCTION_WORD * is_misleadingly_tagged(token),
        )
    ]
    for use in record["idioms"]:
        if (use["start"], use["end"]) in note.corrected_idioms:
            use["corrected"] = True
    if note.checked or note.corrected_tokens or note.corrected_idioms:
        record["checked"] = True
    return shared, record


def starting_point(record: dict[str, Any]) -> bytes:
    """Return what stored corrections depend on: a packed sentence's words and its labels.

    Scores, tags and file names are left out, so that a report made again keeps its corrections.
    """
    starts = record["tokens"][::_VALUES]
    flags = [each & ~_FUNCTION_WORD for each in record["tokens"][_VALUES - 1 :: _VALUES]]
    idioms = [(use["idiom"], use["figurative"], "corrected" in use) for use in record["idioms"]]
    return ascii((record["text"], starts, flags, idioms, "checked" in record)).encode()
