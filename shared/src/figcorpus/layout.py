"""Which line breaks separate paragraphs, headings and list items, and which only wrap a line."""

import regex

from figcorpus import abbreviations
from figcorpus.records import Word

_BREAKS = r"\n\r\v\f\x85\u2028"
_LINE_BREAK = regex.compile(rf"\r\n|[{_BREAKS}]")
_WIDEST_WRAP = 160
_LINE_BEFORE = regex.compile(rf"(?r)[^{_BREAKS}]{{0,{_WIDEST_WRAP + 1}}}")
_LINE_AFTER = regex.compile(rf"[^{_BREAKS}]{{0,{_WIDEST_WRAP + 1}}}")
_BULLET = regex.compile(r"(?:[\u2022\u25e6\u2023*]|#{1,6}|\d{1,2}[.)])[ \t]")
# These may also come to the start of a line by wrapping.
_MAYBE_BULLET = regex.compile(r"[ \t]*(?:[-\u2013]|\(?[a-z]\)|\(\d{1,2}\))[ \t]+(\p{Lu})?")
_SPEAKER = regex.compile(r"\p{Lu}[\p{Lu}.' ]{1,40}:[ \t]")
_TITLE = regex.compile(r"\S+(?:$| +(?!I\b)\p{Lu})")  # "The Times" may stand inside a sentence.
_NARROWEST_WRAP = 40
# A line that ends in one of these is not finished.
_UNFINISHED = frozenset(
    """
    , ; - -- \u2014 \u2013 ( & a an the and or but of to in on at by for from with as than that
    my your his her its our their is are was were said says
    """.split()
)


def starts_block(text: str, offset: int, previous: Word, word: Word) -> bool:
    """Tell whether the white space between two words ends a sentence, whatever the punctuation.

    `text` starts at `offset` in their document.
    """
    gap = text[previous.end - offset : word.start - offset]
    if gap in ("", " "):
        return False
    breaks = len(_LINE_BREAK.findall(gap.replace("\r\r\n", "\n")))
    if breaks > 1 or "\u2029" in gap:
        return True
    if breaks == 0:
        return False
    before = _line(_LINE_BEFORE.match(text, 0, previous.end - offset))
    after = _line(_LINE_AFTER.match(text, word.start - offset))
    if len(before) > _WIDEST_WRAP or (_SPEAKER.match(after) and not before.isupper()):
        return True
    last = previous.text.lower()
    if last in _UNFINISHED or (len(last) > 1 and last.endswith(".")):
        return False
    if before.startswith("#") or _BULLET.match(after) or _is_list_item(before, after):
        return True
    if not word.text[0].isupper() or word.text == "I":
        return False
    is_starter = word.text.istitle() and word.text.lower() in abbreviations.STARTERS
    if is_starter and last != ":" and not _TITLE.match(after):
        return True
    # Wrapping would have put the next word on this line, had they belonged together.
    return len(after) >= _NARROWEST_WRAP and len(before) + len(after.split()[0]) < 0.6 * len(after)


def _is_list_item(before: str, after: str) -> bool:
    item = _MAYBE_BULLET.match(after)
    return bool(item and (item[1] or before.endswith(":") or _MAYBE_BULLET.match(before)))


def _line(match: regex.Match[str] | None) -> str:
    return match[0].rstrip() if match else ""
