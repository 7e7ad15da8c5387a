"""JSON Lines: one record a sentence."""

import json
from dataclasses import fields
from typing import TextIO

from nonliteral.controls import CONTROL
from nonliteral.inputs import InputText
from nonliteral.records import IdiomUse, Sentence, Token

__all__: list[str] = []

_TOKEN_KEYS = [field.name for field in fields(Token)]
_IDIOM_KEYS = [field.name for field in fields(IdiomUse)]


class JsonLinesWriter:
    """Writes records that ``docs/output.md`` describes."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        self._file.write(as_json(record_of(document, number, sentence)) + "\n")

    def close(self) -> None:
        self._file.flush()


def record_of(document: InputText, number: int, sentence: Sentence) -> dict[str, object]:
    """Return a sentence's record."""
    return {
        "source": document.source,
        "doc": document.doc,
        "sentence": number,
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
        "tokens": [{key: getattr(t, key) for key in _TOKEN_KEYS} for t in sentence.tokens],
        "idioms": [{key: getattr(u, key) for key in _IDIOM_KEYS} for u in sentence.idioms],
        **carried(document, number),
    }


def carried(document: InputText, number: int) -> dict[str, object]:
    """Return the keys that only some inputs give a record."""
    keys: dict[str, object] = {"columns": dict(document.columns)} if document.columns else {}
    if times := document.note(number).times:
        keys["start_time"], keys["end_time"] = times
    return keys


def as_json(record: object) -> str:
    """Return one line of JSON."""
    line = json.dumps(record, ensure_ascii=False)
    # JSON allows some characters bare that readers take for line ends and terminals obey.
    return CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
