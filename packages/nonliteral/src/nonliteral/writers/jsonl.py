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
        record = {
            "source": document.source,
            "doc": document.doc,
            "sentence": number,
            "start": sentence.start,
            "end": sentence.end,
            "text": sentence.text,
            "tokens": [{key: getattr(t, key) for key in _TOKEN_KEYS} for t in sentence.tokens],
            "idioms": [{key: getattr(u, key) for key in _IDIOM_KEYS} for u in sentence.idioms],
        }
        line = json.dumps(record, ensure_ascii=False)
        # JSON allows some characters bare that readers take for line ends and terminals obey.
        self._file.write(CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n")

    def close(self) -> None:
        self._file.flush()
