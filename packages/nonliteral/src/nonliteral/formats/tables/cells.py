"""Users' text in a spreadsheet's cells, where it must stay text."""

import re

from nonliteral.controls import CONTROL

_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
_MONTH += "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
_SIGN = r"[-+=@\uff0b\uff0d\uff1d\uff20]"
# A sign alone, or a dash typed as hyphens, starts no formula.
_FORMULA = rf"(?!(?:-+|{_SIGN})$)\s*{_SIGN}|[\t\r\n]"
_CONSTANT = r"true|false|#(?:n/a|name\?|(?:div/0|null|num|ref|value|spill|calc)!)"
# The letters of 1e5, 2020-01-01T09:00 and 9 pm.
_LETTERS = r"(?<=[\d.])[et](?=[-+]?\d)|(?<=\d)[ap]m\b|(?<=\d )[ap]m?\b"
_FIGURES = rf"(?=\D*\d)(?:[-+\d\s.,:/%()$\u00a3\u20ac\u00a5]|{_MONTH}|{_LETTERS})+"
# The report's downloads use these two as well, so they must be valid in JavaScript.
CONVERTED = re.compile(rf"^(?:{_FORMULA}|\s*(?:{_CONSTANT})\s*$|{_FIGURES}$)", re.IGNORECASE)
# A spreadsheet shows and saves these as they are.
PLAIN_INTEGER = re.compile(r"^(?:0|[1-9][0-9]{0,10})$")


def printable(text: str, *, lines: bool = False) -> str:
    """Replace control characters one for one, so that offsets hold. `lines` keeps line breaks."""
    if text.isprintable():
        return text
    if lines:
        return "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))
    return CONTROL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def guarded(text: str, *, integers: bool = False) -> str:
    """Put an apostrophe before text that would open as a formula, a number or a date.

    With `integers`, a short whole number is left alone, so that ids and years can be sorted.
    """
    if integers and PLAIN_INTEGER.fullmatch(text):
        return text
    return "'" + text if CONVERTED.match(text.lstrip("'")) else text


def unguarded(cell: str) -> str:
    """Undo `guarded`."""
    return cell[1:] if cell.startswith("'") and CONVERTED.match(cell.lstrip("'")) else cell
