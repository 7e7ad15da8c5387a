"""CoNLL-U, with the labels in MISC. A sentence that came from CoNLL-U keeps all else as it was."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, TextIO
from urllib.parse import unquote

import figcorpus
from figcorpus import Word
from figcorpus.plaintext import lines_of
from figcorpus.readers.conllu import ID, LEMMA, MISC, UPOS, Block, read_blocks
from figcorpus.readers.files import InputFile
from figcorpus.tables import Row
from nonliteral.formats.jsonl import as_json, record_with
from nonliteral.formats.spans import Mark, gather_spans
from nonliteral.formats.tables.cells import printable
from nonliteral.formats.values import WIDEST_GAP, no_labels, read_values
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.layers import LAYERS, Sentence, Token
from nonliteral.records.record import Tagged, carried_by, names_of
from nonliteral.records.schema import SpanLayer
from nonliteral.records.spans import spans_by_token

_COMMENT = "nonliteral"  # It holds the record's names, columns and note, as JSON.
_COMMENT_LINE = re.compile(rf"#\s*{_COMMENT}\s*=")
_FIELDS = {"LEMMA": LEMMA, "UPOS": UPOS}
_IN_MISC = [layer for layer in LAYERS.tokens if layer.conllu not in _FIELDS]
_OWN_ATTRIBUTES = {layer.conllu for _, layer in LAYERS.named()} - {"", *_FIELDS}
_OWN_ATTRIBUTES |= {kind.conllu for kind in LAYERS.spans}
_NEEDS_ESCAPE = re.compile(r"[%|=,_]")
_WORD_LINE = re.compile(r"[0-9]+\t")
_LABEL = re.compile(r"[\t|]Metaphor=")
_RANGE = re.compile(r"([0-9]{1,15})[:-]([0-9]{1,15})")


class Writer:
    """Writes what ``docs/output.md`` describes."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file = file
        self._previous: Tagged | None = None
        self._count = 0
        self._missing_break = ""

    def write(self, record: Tagged) -> None:
        tokens, lines = record.sentence.tokens, list(lines_of(record.note.conllu))
        if not lines and not tokens:  # The format has no empty sentence.
            return
        self._count += 1
        # The lines no longer fit if a program has added tokens or removed some.
        if sum(bool(_WORD_LINE.match(line)) for line in lines) != len(tokens):
            lines = list(self._new_lines(record))
        self._previous = record
        text = "".join(_labelled(lines, record))
        breaks = len(list(lines_of(text[len(text.rstrip()) :])))
        if self._file.isatty():
            text = "\t".join(printable(field, lines=True) for field in text.split("\t"))
        self._file.write(self._missing_break + text)
        self._missing_break = "\n" * max(0, 2 - breaks)

    def close(self) -> None:
        self._file.flush()

    def _new_lines(self, record: Tagged) -> Iterator[str]:
        tokens = record.sentence.tokens
        forms = [printable(token.text) for token in tokens]
        followers = [token.start for token in tokens[1:]]
        joined = [token.end == start for token, start in zip_longest(tokens, followers)]
        text = "".join(form + " " * (not join) for form, join in zip(forms, joined, strict=True))
        if not record.continues(self._previous):
            yield f"# newdoc id = {printable(record.doc)}\n"
        yield from (
            f"# sent_id = {self._count}\n",
            f"# text = {text.rstrip()}\n",
            f"# {_COMMENT} =",
        )
        for index, (token, form, join) in enumerate(zip(tokens, forms, joined, strict=True), 1):
            misc = "SpaceAfter=No|" * join + f"TokenRange={token.start}:{token.end}"
            fields = [str(index), form, *"_______", misc]
            for layer in LAYERS.tokens:
                if layer.conllu in _FIELDS:
                    value = printable(getattr(token, layer.key) or "").strip()
                    fields[_FIELDS[layer.conllu]] = value or "_"
            yield "\t".join(fields) + "\n"
        yield "\n"


def _labelled(lines: Sequence[str], record: Tagged) -> Iterator[str]:
    """Replace this program's comment and attributes, and leave the rest of the lines alone."""
    labels, carried = _attributes(record.sentence), carried_by(record)
    needs_comment = bool(carried) or any(map(_COMMENT_LINE.match, lines))
    for line in lines:
        content = line.rstrip("\r\n")
        fields, ending = content.split("\t"), line[len(content) :]
        if needs_comment and content[:1].isdigit():
            yield f"# {_COMMENT} = {as_json(names_of(record) | carried)}" + (ending or "\n")
            needs_comment = False
        if fields[ID].isdigit():
            kept = [
                a for a in fields[MISC].split("|") if a.partition("=")[0] not in _OWN_ATTRIBUTES
            ]
            fields[MISC] = "|".join([*([] if kept in (["_"], [""]) else kept), *next(labels)])
        if not _COMMENT_LINE.match(line):
            yield "\t".join(fields) + ending


def _attributes(sentence: Sentence) -> Iterator[list[str]]:
    """Yield each word's attributes. Overlapping spans' values are separated by commas."""
    columns = {
        layer.conllu: [[_written(getattr(token, layer.key))] for token in sentence.tokens]
        for layer in _IN_MISC
    }
    for kind in LAYERS.spans:
        if getattr(sentence, kind.key):
            columns |= _span_columns(sentence, kind)
    for row in zip(*columns.values(), strict=True):
        yield [
            f"{key}={','.join(each)}" for key, each in zip(columns, row, strict=True) if any(each)
        ]


def _span_columns(sentence: Sentence, kind: SpanLayer) -> dict[str, list[list[str]]]:
    covering = list(spans_by_token(sentence, kind))
    last = {span: index for index, spans in enumerate(covering, 1) for span in spans}
    first = {span: index for index, spans in [*enumerate(covering, 1)][::-1] for span in spans}
    name, *rest = (
        (layer.conllu, [[_written(getattr(s, layer.key)) for s in spans] for spans in covering])
        for layer in kind.fields
    )
    ids = [[f"{first[span]}-{last[span]}" for span in spans] for spans in covering]
    return dict([name, (kind.conllu, ids), *rest])


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str):
        escaped = _NEEDS_ESCAPE.sub(lambda mark: f"%{ord(mark[0]):02X}", printable(value))
        return escaped.replace(" ", "_")
    return "" if value is None else str(value).removesuffix(".0")


def _unescaped(value: str) -> str:
    return unquote(value.replace("_", " "))


def is_labelled(file: InputFile) -> bool:
    """Tell whether any word at the top of the file has a metaphor label."""
    return bool(_LABEL.search(file.head()))


def read(file: InputFile) -> Iterator[Tagged]:
    """Yield each sentence. A word with no label is literal."""
    if not is_labelled(file):
        raise no_labels(file.name)
    start = 0
    for block in read_blocks(file.lines(), file.source):
        given = _comment(block)
        attributes = [
            {key: value for key, _, value in (a.partition("=") for a in w.cells[MISC].split("|"))}
            for w in block.words
        ]
        places = [f"{file.source}, line {row.line}" for row in block.words]
        placed = block.sentence().moved(start)
        start = placed.end + 1
        placed = (given and _at_ranges(placed.words, attributes)) or placed
        tokens = tuple(map(_token, placed.words, block.words, attributes, places))
        spans: dict[str, Any] = {}
        for kind in LAYERS.spans:
            marks = (_marks(kind, placed.words, *w) for w in zip(attributes, places, strict=True))
            words = zip(tokens, marks, strict=True)
            spans[kind.key] = gather_spans(kind, words, "conllu", placed.text, placed.start)
        sentence = Sentence(
            text=placed.text, start=placed.start, end=placed.end, tokens=tokens, **spans
        )
        record = record_with(sentence, given, file.source, places[0] if places else file.source)
        yield replace(record, note=replace(record.note, conllu="".join(block.lines)))


def _comment(block: Block) -> dict[str, object]:
    try:
        given = json.loads(block.comments.get(_COMMENT, "{}"))
    except (ValueError, RecursionError):
        return {}
    return given if isinstance(given, dict) else {}


def _token(word: Word, row: Row, misc: Mapping[str, str], place: str) -> Token:
    cells = {layer.conllu: _unescaped(misc.get(layer.conllu, "")) for layer in _IN_MISC}
    cells |= {name: row.cells[at] for name, at in _FIELDS.items() if row.cells[at] != "_"}
    values = read_values(LAYERS.tokens, cells, "conllu", place, word.text)
    return Token(text=word.text, start=word.start, end=word.end, **values)


def _marks(
    kind: SpanLayer, words: Sequence[Word], misc: Mapping[str, str], place: str
) -> Iterator[Mark]:
    keys = [layer.conllu for layer in kind.fields]
    lists = (misc.get(key, "").split(",") for key in (kind.conllu, *keys))
    for ids, *values in zip_longest(*lists, fillvalue="") if keys[0] in misc else ():
        if values[0]:
            found, offsets = _RANGE.fullmatch(ids), None
            if found and 1 <= int(found[1]) <= int(found[2]) <= len(words):
                offsets = (words[int(found[1]) - 1].start, words[int(found[2]) - 1].end)
            cells = dict(zip(keys, map(_unescaped, values), strict=True))
            yield Mark(cells[keys[0]], offsets, cells, place)


def _at_ranges(
    words: Sequence[Word], attributes: Sequence[Mapping[str, str]]
) -> figcorpus.Sentence | None:
    """Put the words back at their offsets in the document, unless editing has spoilt those."""
    placed: list[Word] = []
    parts, allowed = [], WIDEST_GAP
    for word, misc in zip(words, attributes, strict=True):
        if not (span := _RANGE.fullmatch(misc.get("TokenRange", ""))):
            return None
        start = int(span[1])
        gap = start - placed[-1].end if placed else 0
        if not 0 <= gap <= allowed:
            return None
        allowed -= gap
        parts.append(" " * gap + word.text)
        placed.append(Word(word.text, start, start + len(word.text)))
    if not placed:
        return None
    return figcorpus.Sentence("".join(parts), placed[0].start, placed[-1].end, tuple(placed))
