"""A user's labelled file: the JSON Lines that ``tag`` writes, with its labels corrected."""

import json
import re
from dataclasses import dataclass
from typing import Any

from figcorpus import InputError, read_text
from figcorpus.datasets import IdiomPassage, LabelledSentence

__all__: list[str] = []

_REMEDY = "A labelled file is what `nonliteral tag --format jsonl` writes, with its labels edited."


@dataclass(frozen=True)
class LabelledFile:
    """The file's metaphor labels and idiom labels, in the records that the data sets have."""

    sentences: list[LabelledSentence]
    passages: list[IdiomPassage]


def read_labelled(path: str) -> LabelledFile:
    """Read a labelled file, or say which line is wrong."""
    labelled = LabelledFile([], [])
    for number, line in enumerate(re.split(r"\r\n|\r|\n", read_text(path)), start=1):
        try:
            if line.strip():
                _add_record(json.loads(line), labelled)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{path}, line {number}: not valid JSON. {_REMEDY}") from error
        except ValueError as error:
            raise InputError(f"{path}, line {number}: {error}. {_REMEDY}") from error
    if not labelled.sentences and not labelled.passages:
        raise InputError(f"{path} holds no labels. {_REMEDY}")
    return labelled


def _add_record(record: object, labelled: LabelledFile) -> None:
    if not isinstance(record, dict) or not {"tokens", "idioms"} & record.keys():
        raise ValueError('expected a record with "tokens" or "idioms"')
    if tokens := _field(record, "tokens", list, default=[]):
        labelled.sentences.append(
            LabelledSentence(
                words=tuple(_field(token, "text", str) for token in tokens),
                labels=tuple(_field(token, "metaphor", bool) for token in tokens),
                tags=tuple(_field(token, "pos", str, default="") for token in tokens),
            )
        )
    for use in _field(record, "idioms", list, default=[]):
        text, offset = _field(record, "text", str), _field(record, "start", int, default=0)
        start, end = _field(use, "start", int) - offset, _field(use, "end", int) - offset
        if not 0 <= start < end <= len(text) or not any(map(str.isalnum, text[start:end])):
            raise ValueError("an idiom's start and end do not mark words of the sentence")
        labelled.passages.append(
            IdiomPassage(
                text=text,
                idiom=_field(use, "idiom", str),
                spans=((start, end),),
                figurative=_field(use, "figurative", bool),
            )
        )


def _field(record: object, key: str, kind: type, *, default: object = None) -> Any:
    value = record.get(key, default) if isinstance(record, dict) else None
    if kind is bool and value in (0, 1):
        return bool(value)
    if not isinstance(value, kind):
        expected = {bool: "true or false", int: "a whole number", str: "a string", list: "a list"}
        raise ValueError(f'"{key}" must be {expected[kind]}')
    return value
