"""TEI: the reading text of the body, then its notes. Other XML gives all its text."""

from collections.abc import Iterator
from itertools import chain

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile
from figcorpus.readers.markup import Event, skip_element, xml_events
from figcorpus.readers.paragraphs import Paragraphs

__all__: list[str] = []

_ROOTS = ("TEI", "TEI.2", "teiCorpus")
_BLOCKS = frozenset(
    """
    ab argument byline cell closer dateline div div1 div2 div3 div4 epigraph head item lg list
    opener p postscript row s salute signed sp speaker trailer u body
    """.split()
)
_ASIDES = frozenset({"note", "stage", "figure"})
_BREAKS = frozenset({"lb", "pb", "cb"})
# Running heads, deletions, variant readings and the editor's descriptions.
_LEFT_OUT = frozenset({"fw", "del", "rdg", "figDesc", "desc", "index", "formula", "binaryObject"})
_AS_IN_THE_SOURCE = frozenset({"sic", "orig", "abbr"})
_CHUNK = 1 << 16


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document."""
    text = file.text.lstrip()
    chunks = (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))
    events = xml_events(chunks, file.name)
    root = next(events)
    if root.value == "html":
        from figcorpus.readers import webpage

        yield from webpage.read(file)
    elif root.value in _ROOTS:
        yield file.document(_bodies(events, file.name))
    else:
        file.options.warn(f"{file.name} is not TEI, so the text of all its elements is read.")
        yield file.document(_everything(chain([root], events)))


def _bodies(events: Iterator[Event], name: str) -> str:
    paragraphs, has_body = Paragraphs(), False
    for kind, value, _ in events:
        if kind == "start" and value in ("teiHeader", "front", "back"):
            skip_element(events)
        elif kind == "start" and value == "body":
            has_body = True
            _add_body(events, paragraphs)
    if not has_body:
        raise InputError(f"{name} is TEI with no <body>. Put its text inside <text><body>.")
    return paragraphs.text()


def _add_body(events: Iterator[Event], paragraphs: Paragraphs) -> None:
    parents, inside_word = ["body"], False
    for kind, value, attributes in events:
        if kind == "text":
            text = value.lstrip() if inside_word or parents[-1] == "choice" else value
            inside_word = inside_word and not text
            paragraphs.flow(text)
            continue
        if kind == "end":
            parents.pop()
        elif value in _LEFT_OUT or (value in _AS_IN_THE_SOURCE and parents[-1] == "choice"):
            skip_element(events)
            continue
        else:
            parents.append(value)
        if value in _BLOCKS:
            paragraphs.end()
        elif value in _ASIDES:
            (paragraphs.start_aside if kind == "start" else paragraphs.end_aside)()
        elif value in _BREAKS and attributes.get("break") == "no":
            paragraphs.close_up()
            inside_word = True
        elif value in ("l", "lb") and kind == "start":  # A sentence may run on over verse lines.
            paragraphs.flow(" ")
        if not parents:
            return


def _everything(events: Iterator[Event]) -> str:
    """An element starts a paragraph, unless it stands amid its parent's own text."""
    paragraphs, has_text = Paragraphs(), [False]
    for kind, value, _ in events:
        if kind == "text":
            paragraphs.flow(value)
            has_text[-1] = has_text[-1] or not value.isspace()
        elif kind == "end":
            has_text.pop()
        else:
            if not has_text[-1]:
                paragraphs.end()
            has_text.append(False)
    return paragraphs.text()
