"""TEI: the reading text of the body, then its notes. Other XML gives all its text."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, dropwhile, islice, tee

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile
from figcorpus.readers.markup import Event, skip_element, xml_events
from figcorpus.readers.paragraphs import Paragraphs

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
# Tagged corpora may have no space between <w> elements, but "ca" and "n't" belong together.
_NEW_WORD = re.compile(r"(?i)(?!n['\u2019]t)\w")
_BEFORE_A_SPACE = re.compile(r"[\w,.;:!?)]")


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document."""
    blocks, again = tee(file.blocks())
    events = xml_events(_without_indent(blocks), file.name)
    root = next(events)
    if root.value == "html":
        from figcorpus.readers.webpage import shown_text

        yield file.document(shown_text("".join(again), file.name))
        return
    del again  # It would hold all the markup in memory.
    if root.value in _ROOTS:
        yield file.document(_bodies(events, file.name))
    else:
        file.options.warn(f"{file.name} is not TEI, so the text of all its elements is read.")
        yield file.document(_everything(chain([root], events)))


def _without_indent(blocks: Iterator[str]) -> Iterator[str]:
    """Nothing may come before an XML declaration, but white space often does."""
    rest = dropwhile(lambda block: not block.strip(), blocks)
    return chain(map(str.lstrip, islice(rest, 1)), rest)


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
    last_character, needs_space = "", False
    for kind, value, attributes in events:
        if kind == "text":
            text = value.lstrip() if inside_word or parents[-1] == "choice" else value
            inside_word = inside_word and not text
            paragraphs.flow(" " + text if needs_space and _NEW_WORD.match(text) else text)
            last_character, needs_space = text[-1:] or last_character, needs_space and not text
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
        elif value == "w" and kind == "start" and _stands_alone(attributes, parents[:-1]):
            needs_space = bool(_BEFORE_A_SPACE.match(last_character))
        if not parents:
            return


def _stands_alone(attributes: Mapping[str, str], ancestors: list[str]) -> bool:
    """Tell whether a <w> is a word of its own, and not the rest of the one before."""
    is_joined = attributes.get("join") in ("left", "both") or attributes.get("part") in ("M", "F")
    return not is_joined and "w" not in ancestors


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
