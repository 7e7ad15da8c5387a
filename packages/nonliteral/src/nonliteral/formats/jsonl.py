"""JSON Lines: one record a sentence. The report's corrections are such records too."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TextIO

import msgspec

import figcorpus
from figcorpus import InputError, Word
from figcorpus.documents import SentenceNote
from figcorpus.joining import find_words, place_words
from figcorpus.plaintext import lines_of
from figcorpus.readers.files import InputFile
from nonliteral.controls import CONTROL
from nonliteral.formats.values import UNNUMBERED, read_values
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.layers import LAYERS, Sentence, Token
from nonliteral.records.record import Record, Tagged, as_dict
from nonliteral.records.schema import Layer, SpanLayer

CORRECTIONS_VERSION = 1
_REMEDY = "A labelled file is what `nonliteral tag --format jsonl` writes, with its labels edited."


class Writer:
    """Writes the records that ``docs/output.md`` describes."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file = file

    def write(self, record: Tagged) -> None:
        self._file.write(as_json(as_dict(record)) + "\n")

    def close(self) -> None:
        self._file.flush()


def as_json(value: object) -> str:
    """Return one line of JSON."""
    try:
        line = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    except (UnicodeEncodeError, TypeError):  # Half a surrogate pair, or a numpy string or number.
        line = json.dumps(value, ensure_ascii=False, default=lambda scalar: scalar.item())
    if line.isprintable():
        return line
    # JSON allows some characters bare that readers take for line ends and terminals obey.
    return CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


class _Token(msgspec.Struct):
    text: str
    start: Any = None


class _Span(msgspec.Struct):
    start: int
    end: int


class _Sentence(msgspec.Struct):
    """The keys that place the words. A record made by hand may have no offsets, or no text."""

    text: str = ""
    start: Annotated[int, msgspec.Meta(ge=0)] = 0
    tokens: list[_Token] = []
    corrections_version: int = CORRECTIONS_VERSION


_Shape = msgspec.defstruct(
    "_Shape", [(k.key, list[_Span], []) for k in LAYERS.spans], bases=(_Sentence,)
)


def is_labelled(file: InputFile) -> bool:
    """Tell records with labels from records with text to tag, by the first."""
    try:
        first = json.loads(
            next((line for line in lines_of(file.head(lines=1)) if line.strip()), "")
        )
    except (ValueError, RecursionError):
        return False
    match first:
        case {"corrections_version": _} | {"tokens": [], "idioms": []}:
            return True
        case {"tokens": [{"metaphor": _}, *_]} | {"idioms": [{"figurative": _}, *_]}:
            return True
    return False


def read(file: InputFile) -> Iterator[Tagged]:
    """Yield each record, or say which line is wrong."""
    for number, line in enumerate(file.lines(), start=1):
        place = f"{file.source}, line {number}"
        if line.strip():
            try:
                given = json.loads(line)  # Unlike msgspec, it reads half a surrogate pair.
            except (ValueError, RecursionError) as error:
                raise InputError(f"{place}: not valid JSON. {_REMEDY}") from error
            yield from_dict(given, file.source, place)


def from_dict(given: Any, source: str, place: str) -> Tagged:
    """Check a JSON record and convert it. `source` stands in where the record does not say."""
    try:
        if not isinstance(given, dict):
            raise ValueError("expected a record")
        version = given.get("corrections_version")
        if isinstance(version, int) and version > CORRECTIONS_VERSION:
            raise InputError(
                f"{place}: these corrections have format version {version}, and this release of "
                f"nonliteral reads version {CORRECTIONS_VERSION}. Upgrade nonliteral."
            )
        _check_types(LAYERS.notes, given)
        return record_with(_sentence(given, place), given, source, place)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{place}: {error}. {_REMEDY}") from error


def record_with(sentence: Sentence, given: Mapping[str, Any], source: str, place: str) -> Tagged:
    """Give a sentence the names, columns and note of a JSON record, where it has them."""
    number, columns = given.get("sentence"), given.get("columns")
    return Record(
        sentence=sentence,
        source=str(given.get("source", source)),
        doc=str(given.get("doc", Path(source).name)),
        number=number if isinstance(number, int) and number >= 0 else UNNUMBERED,
        columns={k: str(v) for k, v in columns.items()} if isinstance(columns, dict) else {},
        note=SentenceNote(**read_values(LAYERS.notes, given, "key", place)),
    )


def _sentence(given: dict[str, Any], place: str) -> Sentence:
    if not {"tokens", *(kind.key for kind in LAYERS.spans)} & given.keys():
        raise ValueError('expected a record with "tokens" or "idioms"')
    shape: Any = msgspec.convert(given, _Shape)
    spans: dict[str, Any] = {
        kind.key: tuple(_spans(kind, given.get(kind.key, []), shape, place))
        for kind in LAYERS.spans
    }
    placed = _placed(shape, has_spans=any(spans.values()))
    tokens = []
    for word, token in zip(placed.words, given.get("tokens", []), strict=True):
        _check_types(LAYERS.tokens, token)
        values = read_values(LAYERS.tokens, token, "key", place, word.text)
        tokens.append(Token(text=word.text, start=word.start, end=word.end, **values))
    return Sentence(
        text=placed.text, start=placed.start, end=placed.end, tokens=tuple(tokens), **spans
    )


def _spans(kind: SpanLayer, given: Any, shape: _Sentence, place: str) -> Iterator[object]:
    for span, each in zip(getattr(shape, kind.key), given, strict=True):
        start, end = span.start - shape.start, span.end - shape.start
        words = shape.text[start:end]
        if not 0 <= start < end <= len(shape.text) or not any(map(str.isalnum, words)):
            raise ValueError(f'a start and end in "{kind.key}" do not mark words of the sentence')
        _check_types(kind.fields, each)
        values = read_values(kind.fields, each, "key", place, words)
        yield kind.type(**values, text=words, start=span.start, end=span.end)


def _check_types(layers: Iterable[Layer], given: Mapping[str, Any]) -> None:
    """Refuse a label that is missing, or is text such as "no", which programs take for true."""
    for layer in layers:
        value = given.get(layer.key)
        if layer.is_required or (layer.editable and value is not None):
            if layer.type is bool and value not in (0, 1):
                raise ValueError(f'"{layer.key}" must be true or false')
            if layer.type is str and not isinstance(value, str):
                raise ValueError(f'"{layer.key}" must be a string')


def _placed(shape: _Sentence, *, has_spans: bool) -> figcorpus.Sentence:
    """Take the tokens' offsets if they fit the text, and otherwise work them out."""
    forms, text, start = [token.text for token in shape.tokens], shape.text, shape.start
    if not all(map(str.strip, forms)):
        raise ValueError('a token\'s "text" is empty')
    words, end = [], start
    for token in shape.tokens:
        at = token.start
        if not (isinstance(at, int) and end <= at <= start + len(text)):
            break
        if not text.startswith(token.text, at - start):
            break
        end = at + len(token.text)
        words.append(Word(token.text, at, end))
    else:
        return figcorpus.Sentence(text, start, start + len(text), tuple(words))
    if found := find_words(forms, text):
        return found.moved(start)
    if has_spans:  # Their offsets count in the text, so it must stay.
        return replace(
            place_words([text, *forms]).moved(start),
            words=place_words(forms).moved(start + len(text) + 1).words,
        )
    return place_words(forms).moved(start)
