"""XML as a stream of events. No entity is expanded, and no other file or address is read."""

from collections.abc import Iterable, Iterator, Mapping
from html.entities import html5
from typing import Literal, NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from figcorpus.errors import InputError

__all__: list[str] = []

_DEEPEST = 500
# An unread DTD often declares these. They stand for a character or two, so they cannot blow up.
_CHARACTER_NAMES = {name.rstrip(";"): text for name, text in html5.items()}


class Event(NamedTuple):
    """An element's start or end, or text. `value` is the text, or the name with no namespace."""

    kind: Literal["start", "end", "text"]
    value: str
    attributes: Mapping[str, str]


class _Collector:
    def __init__(self, name: str) -> None:
        self.events: list[Event] = []
        self._name = name
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise InputError(
                f"{self._name} nests its XML more than {_DEEPEST} deep. Save its text as .txt."
            )
        self.events.append(
            Event("start", _local(tag), {_local(k): v for k, v in attributes.items()})
        )

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.events.append(Event("end", _local(tag), {}))

    def data(self, text: str) -> None:
        self.events.append(Event("text", text, {}))


def xml_events(chunks: Iterable[bytes | str], name: str) -> Iterator[Event]:
    """Parse the pieces of an XML file. `name` stands for it in messages."""
    collector = _Collector(name)
    parser = DefusedXMLParser(target=collector)
    parser.entity.update(_CHARACTER_NAMES)
    try:
        for chunk in chunks:
            parser.feed(chunk)
            yield from collector.events
            collector.events.clear()
        parser.close()
    except DefusedXmlException as error:
        raise InputError(
            f"{name} declares XML entities, which are never expanded, since they can read other "
            "files or fill the memory. Write their text out, and remove the declarations."
        ) from error
    except ParseError as error:
        raise InputError(
            f"{name}, line {error.position[0]}: not well-formed XML ({ErrorString(error.code)}). "
            "Mend it there, or save its text as .txt."
        ) from error
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(f"{name} declares an unusable encoding. Save it as UTF-8.") from error
    yield from collector.events


def skip_element(events: Iterator[Event]) -> None:
    """Pass over the rest of the element that has just started."""
    depth = 1
    for event in events:
        depth += (event.kind == "start") - (event.kind == "end")
        if not depth:
            return


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
