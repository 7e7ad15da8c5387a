"""HTML's numbered characters, such as ``&#233;``."""

import re

_LONG_NUMBER = re.compile(r"(?<=&#)[0-9]{9,}")


def with_short_numbers(text: str) -> str:
    """Spare `html.unescape` the thousands of digits that it fails on. Eight are past Unicode."""
    return _LONG_NUMBER.sub(lambda digits: digits[0].lstrip("0")[:8] or "0", text)
