"""A user's labelled file: ``tag``'s JSON Lines, corrected, or a table of idioms' uses."""

import json
import re
from dataclasses import dataclass
from typing import Any

from figcorpus import InputError, read_text
from figcorpus.datasets import IdiomPassage, LabelledSentence

__all__: list[str] = []

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_REMEDY = "A labelled file is what `nonliteral tag --format jsonl` writes, with its labels edited."


@dataclass(frozen=True)
class LabelledFile:
    """The file's metaphor labels and idiom labels, in the records that the data sets have."""

    sentences: list[LabelledSentence]
    passages: list[IdiomPassage]


def read_labelled(path: str) -> LabelledFile:
    """Read a labelled file, or say which line is wrong."""
    text = read_text(path)
    if _is_table(path, text):
        return _read_table(path)
    labelled = LabelledFile([], [])
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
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


def _is_table(path: str, text: str) -> bool:
    return not (path.lower().endswith(_JSON_SUFFIXES) or text.lstrip().startswith("{"))


def _read_table(path: str) -> LabelledFile:
    from idiom_fusion import read_usages

    passages = [
        IdiomPassage(text=usage.text, idiom=usage.idiom, spans=usage.spans, figurative=figurative)
        for usage, figurative in zip(*read_usages(path), strict=True)
    ]
    return LabelledFile([], passages)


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
