"""XML as a stream of events. No entity is expanded, and no other file or address is read."""

from collections.abc import Iterable, Iterator, Mapping
from html.entities import html5
from typing import Literal, NamedTuple
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from figcorpus.errors import InputError
from figcorpus.limits import DEEPEST_XML, LONGEST_TAG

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
        if self._depth > DEEPEST_XML:
            raise too_deep(self._name)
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
    unfinished = 0
    try:
        for chunk in chunks:
            parser.feed(chunk)
            unfinished = 0 if collector.events else unfinished + len(chunk)
            if unfinished > LONGEST_TAG:
                raise tag_too_long(name)
            yield from collector.events
            collector.events.clear()
        parser.close()
    except DefusedXmlException as error:
        raise has_entities(name) from error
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


def too_deep(place: str) -> InputError:
    """Explain that elements are nested past the limit."""
    return InputError(f"{place} nests its XML more than {DEEPEST_XML} deep. Save its text as .txt.")


def has_entities(place: str) -> InputError:
    """Explain why a file that declares entities is refused."""
    return InputError(
        f"{place} declares XML entities, which are never expanded, since they can read other "
        "files or fill the memory. Write their text out, and remove the declarations."
    )


def tag_too_long(place: str) -> InputError:
    """Explain that one piece of markup is past the limit."""
    return InputError(
        f"{place} has an XML tag or comment over the limit of {LONGEST_TAG:,} characters. "
        "Remove it, or save the text as .txt."
    )


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
