"""HTML: the text that a browser shows in the page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile
from figcorpus.readers.paragraphs import Paragraphs
from figcorpus.readers.references import with_short_numbers

_BLOCKS = frozenset(
    """
    address article aside blockquote body button caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre
    section summary table td textarea th tr ul
    """.split()
)
# <head> is not listed, as its end tag is optional. All its text is in the first three.
_UNSEEN = frozenset("title style script noscript template svg iframe object rt xml".split())
# Only an element that must have an end tag can be skipped safely.
_HIDEABLE = frozenset("a article aside div footer form header nav section span table ul".split())
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none")
_MOST_UNCLOSED = 10
_NAMELESS_SECTION = re.compile(r"<!\[(?![a-zA-Z])")  # Older Pythons fail inside one.


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document."""
    yield file.document(shown_text(file.text, file.name))


def shown_text(page: str, name: str) -> str:
    """Return a page's text. `name` stands for it in messages."""
    page = _NAMELESS_SECTION.sub("&lt;![", with_short_numbers(page))
    parser, last = _Page(), page.rfind(">") + 1
    rest = page[:last] + page[last:].replace("<", "&lt;")
    # The parser stops at markup that never closes. `close` would drop the rest of the page, or in
    # older Pythons take quadratic time, so escape the "<" and parse again from there.
    for _ in range(_MOST_UNCLOSED + 1):
        parser.reset()
        with suppress(AssertionError):  # How older Pythons stop at an unknown <![ section.
            parser.feed(rest)
        line, column = parser.getpos()
        rest = rest.split("\n", line - 1)[-1][column:]
        if not rest.startswith("<"):
            parser.close()
            return parser.paragraphs.text()
        rest = "&lt;" + rest[1:]
    line = page.count("\n") - rest.count("\n") + 1
    raise InputError(
        f"{name}, line {line}: over {_MOST_UNCLOSED} tags or comments are never closed. "
        "Mend them, or save the page's text as .txt."
    )


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs = Paragraphs()
        self._unseen, self._unseen_depth = "", 0
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen_depth:
            self._unseen_depth += tag == self._unseen
        elif tag in _UNSEEN or (tag in _HIDEABLE and _is_hidden(dict(attrs))):
            self._unseen, self._unseen_depth = tag, 1
        elif tag == "br":
            self.paragraphs.add("\n")
        elif tag in _BLOCKS:
            self.paragraphs.end()
            self._preformatted |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if (tag, self._unseen) == ("ruby", "rt"):  # An <rt> needs no end tag.
            self._unseen_depth = 0
        elif self._unseen_depth:
            self._unseen_depth -= tag == self._unseen
        elif tag in _BLOCKS:
            self.paragraphs.end()
            self._preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self._unseen_depth:
            (self.paragraphs.add if self._preformatted else self.paragraphs.flow)(data)


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style") or ""))
