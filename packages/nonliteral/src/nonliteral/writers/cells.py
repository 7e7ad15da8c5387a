"""Users' text in a spreadsheet's cells, where it must stay text."""

import re

from nonliteral.controls import CONTROL

__all__: list[str] = []

_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
_MONTH += "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
_FORMULA = re.compile(r"\s*[-+=@\uff0b\uff0d\uff1d\uff20]|[\t\r\n]")
_VALUE = re.compile(
    rf"(?i)\s*(?:true|false|#[a-z/0]+[!?]?)\s*"
    rf"|(?=\D*\d)(?:[-+\d\s.,:/%()$\u00a3\u20ac\u00a5]|{_MONTH}|[ap]m?|e)++"
)
# A spreadsheet shows and saves these as they are.
_PLAIN_INTEGER = re.compile(r"0|[1-9][0-9]{0,10}")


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
    if integers and _PLAIN_INTEGER.fullmatch(text):
        return text
    return "'" + text if _would_change(text.lstrip("'")) else text


def unguarded(cell: str) -> str:
    """Undo `guarded`."""
    return cell[1:] if cell.startswith("'") and _would_change(cell.lstrip("'")) else cell


def _would_change(text: str) -> bool:
    return bool(_FORMULA.match(text) or _VALUE.fullmatch(text))
