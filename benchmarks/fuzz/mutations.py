"""Changes to an input. Most leave its syntax whole, or a parser would stop them at the door."""

import random
from collections.abc import Sequence

import atheris
import regex
from seeds import ELEMENTS, VALUES

_VALUE = regex.compile(rb'"[^"\n]*"|\[[^][]*\]|[\w.-]+')
_XML_VALUE = regex.compile(rb'(?<=>)[^<>\0]*(?=<)|(?<==")[^"<>]*')
_ELEMENT = regex.compile(rb"(?s)<([\w:]+)(?: [^<>]*)?(?:/>|>.{0,400}?</\1>)")
_LINE_OR_MEMBER = regex.compile(rb'(?m)^.*\n|"\w+": (?:"[^"]*"|[\w.-]+|\[[^][]*\]), ')


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Return the input with one change."""
    chance = random.Random(seed)
    is_markup = data.startswith(b"<")
    weights = {None: 30, _swap: 45, _move: 23, _repeat: 2, _wrap: 25 * is_markup}
    [change] = chance.choices(list(weights), list(weights.values()))
    changed = change and data and change(data, chance, is_markup)
    return changed[:longest] if changed else atheris.Mutate(data, longest)


def _swap(data: bytes, chance: random.Random, is_markup: bool) -> bytes | None:
    """Put an odd value, or another of the file's, in a value's place or beside it."""
    if not (values := list((_XML_VALUE if is_markup else _VALUE).finditer(data))):
        return None
    start, end = chance.choice(values).span()
    if chance.random() < 0.2:
        start = end = chance.randint(start, end)
    new = chance.choice(VALUES) if chance.random() < 0.7 else chance.choice(values)[0]
    return data[:start] + new + data[end:]


def _move(data: bytes, chance: random.Random, is_markup: bool) -> bytes | None:
    """Delete an element, a line or a JSON member, or copy it before another."""
    if not (parts := _parts(data, is_markup)):
        return None
    part, other = chance.choice(parts), chance.choice(parts)
    if chance.random() < 0.5:
        return data[: part.start()] + data[part.end() :]
    return data[: other.start()] + part[0] + data[other.start() :]


def _repeat(data: bytes, chance: random.Random, _: bool) -> bytes:
    start = chance.randrange(len(data))
    end = start + chance.randint(1, 8)
    return data[:start] + data[start:end] * chance.choice([2, 30, 1200]) + data[end:]


def _wrap(data: bytes, chance: random.Random, is_markup: bool) -> bytes | None:
    """Put an element inside a new one, or a new one before it."""
    if not (parts := _parts(data, is_markup)):
        return None
    start, end = chance.choice(parts).span()
    name, end = chance.choice(ELEMENTS), chance.choice([start, end, end])
    return b"%s<%s>%s</%s>%s" % (data[:start], name, data[start:end], name.split()[0], data[end:])


def _parts(data: bytes, is_markup: bool) -> Sequence[regex.Match[bytes]]:
    return list((_ELEMENT if is_markup else _LINE_OR_MEMBER).finditer(data, overlapped=True))
