"""Words that a typesetter broke at the end of a line."""

import re
from functools import partial

from figcorpus.lemmas import base_forms

_BROKEN = re.compile(r"(?<!\w)(\w++)([-\u2010\u00ad])\n++(?=(\w+))")
_SEAM = "\uffff"  # Not a character, so no text has it.
_REST = re.compile(rf"{_SEAM}(\S*)( ?)")
_WORD = re.compile(r"\w+")
_PAIR = re.compile(r"(?<!\w)(?=(\w++-\w+))")


def rejoin_words(text: str) -> str:
    """Close up "meta-" and "phor", but keep the hyphen of "well-" and "known"."""
    lower = text.lower()
    seen = {*_WORD.findall(lower), *_PAIR.findall(lower)}
    # The break moves to after the word. A line of twice the length would pass for a paragraph.
    return _REST.sub(
        lambda rest: rest[1].replace(_SEAM, "") + "\n" * len(rest[2]),
        _BROKEN.sub(partial(_rejoined, seen=seen), text),
    )


def _rejoined(match: re.Match[str], *, seen: set[str]) -> str:
    first, hyphen, second = match.groups()
    keeps_hyphen = hyphen != "\u00ad" and _is_compound(first, second, seen)
    return f"{first}-{_SEAM}" if keeps_hyphen else f"{first}{_SEAM}"


def _is_compound(first: str, second: str, seen: set[str]) -> bool:
    """Follow the document's own spelling where it has one, and otherwise the dictionary."""
    if not (first + second).isalpha() or (second[0].isupper() and not first.isupper()):
        return True
    first, second = first.lower(), second.lower()
    if f"{first}-{second}" in seen:
        return True
    if first + second in seen or _is_listed(first + second):
        return False
    return all(len(part) > 2 and _is_listed(part) for part in (first, second))


def _is_listed(word: str) -> bool:
    return any(base_forms(word, tag) for tag in ("NOUN", "VERB", "ADJ", "ADV"))
