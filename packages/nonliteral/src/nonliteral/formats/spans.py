"""Rebuilding spans from tables and CoNLL-U, which repeat a span's values beside each word."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from figcorpus import InputError
from nonliteral.formats.values import Naming, read_value, read_values
from nonliteral.records.layers import Token
from nonliteral.records.schema import SpanLayer


@dataclass(frozen=True, slots=True)
class Mark:
    """What one word says of a span that it is in. A span that was added by hand has no offsets."""

    name: str
    offsets: tuple[int, int] | None
    cells: Mapping[str, str]
    place: str


@dataclass
class _Group:
    offsets: tuple[int, int] | None = None
    marks: list[Mark] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


def gather_spans(
    kind: SpanLayer,
    words: Iterable[tuple[Token, Iterable[Mark]]],
    naming: Naming,
    text: str,
    offset: int,
) -> tuple[Any, ...]:
    """Join neighbouring words' marks into spans, in a sentence that starts at `offset`."""
    groups: list[_Group] = []
    by_offsets: dict[tuple[str, tuple[int, int] | None], _Group] = {}
    previous: dict[str, _Group] = {}
    for token, marks in words:
        current = {}
        for mark in marks:
            group = by_offsets.get((mark.name, mark.offsets)) or previous.get(mark.name)
            if group is None or (mark.offsets and group.offsets and mark.offsets != group.offsets):
                groups.append(group := _Group())
            if mark.offsets:
                group.offsets, by_offsets[mark.name, mark.offsets] = mark.offsets, group
            group.marks.append(mark)
            group.tokens.append(token)
            current[mark.name] = group
        previous = current
    return tuple(_span(kind, group, naming, text, offset) for group in groups)


def _span(kind: SpanLayer, group: _Group, naming: Naming, text: str, offset: int) -> Any:
    first, cells = group.marks[0], _agreed_cells(kind, group.marks, naming)
    edges = [group.tokens[0].start, group.tokens[-1].end, *(group.offsets or ())]
    start, end = max(offset, min(edges)), min(offset + len(text), max(edges))
    words = text[start - offset : end - offset]
    if not any(map(str.isalnum, words)):
        raise InputError(f'{first.place}: "{first.name}" is beside no word. Clear it, or move it.')
    values = read_values(kind.fields, cells, naming, first.place, words)
    return kind.type(**values, text=words, start=start, end=end)


def _agreed_cells(kind: SpanLayer, marks: Sequence[Mark], naming: Naming) -> dict[str, str]:
    """Take the first word's cells. A label may be on any of the words, but they must not differ."""
    first, cells = marks[0], dict(marks[0].cells)
    for layer in kind.fields:
        name = getattr(layer, naming)
        given = {
            read_value(layer, mark.cells[name], f"{mark.place}: {name}"): mark.cells[name]
            for mark in marks
            if layer.editable and mark.cells[name].strip()
        }
        if len(given) > 1:
            raise InputError(
                f'{first.place}: some words of "{first.name}" have one value for {name}, and some '
                "have another. Give all its words the same one."
            )
        cells[name] = next(iter(given.values()), cells[name])
    return cells
