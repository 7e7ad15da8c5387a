"""Reading back JSON Lines: ``tag``'s records, perhaps edited, and the report's corrections."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import figcorpus
from figcorpus import InputError, Word
from figcorpus.documents import SentenceNote
from figcorpus.joining import find_words, place_words
from figcorpus.plaintext import lines_of
from nonliteral.exports.entries import Entry, score_of, times_of
from nonliteral.records import IdiomUse, Sentence, Token

CORRECTIONS_VERSION = 1
_REMEDY = "A labelled file is what `nonliteral tag --format jsonl` writes, with its labels edited."
_EXPECTED = {bool: "true or false", int: "a whole number", str: "a string", list: "a list"}


def is_labelled(text: str) -> bool:
    """Tell records with labels from records with text to tag, by the first."""
    try:
        record = json.loads(next((line for line in lines_of(text) if line.strip()), ""))
    except (ValueError, RecursionError):
        return False
    if not isinstance(record, dict):
        return False
    tokens, idioms = record.get("tokens"), record.get("idioms")
    if "corrections_version" in record or tokens == idioms == []:
        return True
    return _lists(tokens, "metaphor") or _lists(idioms, "figurative")


def read_entries(lines: Iterable[str], source: str) -> Iterator[Entry]:
    """Yield each record, or say which line is wrong."""
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            yield _entry(json.loads(line), source, f"{source}, line {number}")
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{source}, line {number}: not valid JSON. {_REMEDY}") from error
        except InputError:
            raise
        except ValueError as error:
            raise InputError(f"{source}, line {number}: {error}. {_REMEDY}") from error


def _lists(items: object, key: str) -> bool:
    return isinstance(items, list) and any(isinstance(i, dict) and key in i for i in items[:1])


def _entry(record: object, source: str, place: str) -> Entry:
    if isinstance(record, dict):
        version = _field(record, "corrections_version", int, default=CORRECTIONS_VERSION)
        if version > CORRECTIONS_VERSION:
            raise InputError(
                f"{place}: these corrections have format version {version}, and this release of "
                f"nonliteral reads version {CORRECTIONS_VERSION}. Upgrade nonliteral."
            )
    if not isinstance(record, dict) or not {"tokens", "idioms"} & record.keys():
        raise ValueError('expected a record with "tokens" or "idioms"')
    given_tokens = _field(record, "tokens", list, default=[])
    given_idioms = _field(record, "idioms", list, default=[])
    placed = _placed(record, given_tokens)
    tokens = tuple(map(_token, given_tokens, placed.words))
    idioms = tuple(_idiom(use, record) for use in given_idioms)
    note = SentenceNote(
        times=times_of(record.get("start_time"), record.get("end_time")),
        checked=_field(record, "checked", bool) if "checked" in record else None,
        corrected_tokens=frozenset(
            t.start for t, given in zip(tokens, given_tokens, strict=True) if given.get("corrected")
        ),
        corrected_idioms=frozenset(
            (use.start, use.end)
            for use, given in zip(idioms, given_idioms, strict=True)
            if given.get("corrected")
        ),
    )
    return Entry.of(
        record,
        Sentence(
            text=placed.text, start=placed.start, end=placed.end, tokens=tokens, idioms=idioms
        ),
        note,
        source=source,
        doc=Path(source).name,
    )


def _placed(record: dict[str, Any], tokens: list[Any]) -> figcorpus.Sentence:
    """Find the tokens' places. A record made by hand may have no offsets, or no text."""
    forms = [_field(token, "text", str) for token in tokens]
    text, start = _field(record, "text", str, default=""), _field(record, "start", int, default=0)
    if not all(map(str.strip, forms)):
        raise ValueError('a token\'s "text" is empty')
    if start < 0:
        raise ValueError('"start" must not be negative')
    words, end = [], start
    for form, token in zip(forms, tokens, strict=True):
        at = token.get("start")
        if not (isinstance(at, int) and end <= at <= start + len(text)):
            break
        if not text.startswith(form, at - start):
            break
        end = at + len(form)
        words.append(Word(form, at, end))
    else:
        return figcorpus.Sentence(text, start, start + len(text), tuple(words))
    if found := find_words(forms, text):
        return found.moved(start)
    if record.get("idioms") and text:  # The idioms' offsets count in the text, so it must stay.
        return replace(
            place_words([text, *forms]).moved(start),
            words=place_words(forms).moved(start + len(text) + 1).words,
        )
    return place_words(forms).moved(start)


def _token(token: dict[str, Any], word: Word) -> Token:
    metaphor = _field(token, "metaphor", bool)
    return Token(
        text=word.text,
        start=word.start,
        end=word.end,
        lemma=str(token.get("lemma") or word.text.lower()),
        pos=_field(token, "pos", str, default=""),
        metaphor=metaphor,
        score=score_of(token.get("score"), metaphor),
    )


def _idiom(use: Any, record: dict[str, Any]) -> IdiomUse:
    text, offset = _field(record, "text", str), _field(record, "start", int, default=0)
    start, end = _field(use, "start", int), _field(use, "end", int)
    words = text[start - offset : end - offset]
    if not offset <= start < end <= offset + len(text) or not any(map(str.isalnum, words)):
        raise ValueError("an idiom's start and end do not mark words of the sentence")
    name, figurative = _field(use, "idiom", str), _field(use, "figurative", bool)
    return IdiomUse(
        idiom=name,
        text=words,
        start=start,
        end=end,
        figurative=figurative,
        score=score_of(use.get("score"), figurative),
        gloss=str(use.get("gloss") or ""),
    )


def _field(record: object, key: str, kind: type, *, default: object = None) -> Any:
    value = record.get(key, default) if isinstance(record, dict) else None
    if kind is bool and value in (0, 1):
        return bool(value)
    if not isinstance(value, kind):
        raise ValueError(f'"{key}" must be {_EXPECTED[kind]}')
    return value
