"""The characters that a terminal would obey, and how to show them instead."""

import re

# Control codes, line separators, the marks that reorder text, and bytes that were not text.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """Spell out each such character, as Python does."""
    return CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
