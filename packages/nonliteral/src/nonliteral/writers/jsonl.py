"""JSON Lines: one record a sentence."""

import json
from dataclasses import fields
from functools import lru_cache
from typing import TextIO

from nonliteral.controls import CONTROL
from nonliteral.inputs import InputText
from nonliteral.records import IdiomUse, Sentence, Token, token_rows

_LONGEST_REMEMBERED = 300
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_TOKEN_KEYS = [field.name for field in fields(Token)]
_IDIOM_KEYS = [field.name for field in fields(IdiomUse)]


class JsonLinesWriter:
    """Writes records that ``docs/output.md`` describes."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        # Tokens are most of a record, and a template is several times faster than dictionaries.
        string = _string if len(sentence.text) <= _LONGEST_REMEMBERED else _short_string
        tokens = ", ".join(
            [
                f'{{"text": {string(text)}, "start": {start}, "end": {end}, '
                f'"lemma": {string(lemma)}, "pos": {_string(pos)}, '
                f'"metaphor": {"true" if metaphor else "false"}, "score": {score}}}'
                for text, start, end, lemma, pos, metaphor, score in token_rows(sentence)
            ]
        )
        before, after = (
            as_json(_place(document, number, sentence)),
            _rest(document, number, sentence),
        )
        self._file.write(f'{before[:-1]}, "tokens": [{tokens}], {as_json(after)[1:]}\n')

    def close(self) -> None:
        self._file.flush()


def record_of(document: InputText, number: int, sentence: Sentence) -> dict[str, object]:
    """Return a sentence's record."""
    tokens = [dict(zip(_TOKEN_KEYS, row, strict=True)) for row in token_rows(sentence)]
    place, rest = _place(document, number, sentence), _rest(document, number, sentence)
    return {**place, "tokens": tokens, **rest}


def _place(document: InputText, number: int, sentence: Sentence) -> dict[str, object]:
    return {
        "source": document.source,
        "doc": document.doc,
        "sentence": number,
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
    }


def _rest(document: InputText, number: int, sentence: Sentence) -> dict[str, object]:
    idioms = [{key: getattr(use, key) for key in _IDIOM_KEYS} for use in sentence.idioms]
    return {"idioms": idioms, **carried(document, number)}


def carried(document: InputText, number: int) -> dict[str, object]:
    """Return the keys that only some inputs give a record."""
    keys: dict[str, object] = {"columns": dict(document.columns)} if document.columns else {}
    if times := document.note(number).times:
        keys["start_time"], keys["end_time"] = times
    return keys


def as_json(record: object) -> str:
    """Return one line of JSON."""
    line = _ENCODER.encode(record)
    # JSON allows some characters bare that readers take for line ends and terminals obey.
    return CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


_string = lru_cache(maxsize=20_000)(as_json)


def _short_string(text: str) -> str:
    """Remembering very long words would fill the memory."""
    return _string(text) if len(text) <= _LONGEST_REMEMBERED else as_json(text)
