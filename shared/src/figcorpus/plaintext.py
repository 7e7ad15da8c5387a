"""Plain text files in UTF-8, UTF-16 or Windows-1252.

The three are told apart by fixed rules. A statistical detector guesses differently for a short file
and a long one, and a wrong guess would shift every offset in silence.
"""

import codecs
import os
import re
from collections.abc import Iterator
from pathlib import Path

from figcorpus.errors import InputError

__all__ = ["read_text"]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a gzip file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_SAMPLE = 8192
_REMEDY = "Save it as plain text (UTF-8) and try again."


def read_text(path: str | os.PathLike[str]) -> str:
    """Return a file's text without its byte-order mark, and with nothing else changed.

    Raises:
        InputError: The file is missing, unreadable, damaged or not plain text.
    """
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
    return decode(data, os.fspath(path))


def lines_of(text: str) -> Iterator[str]:
    """Yield the lines with their ends. Unlike `str.splitlines`, only CR and LF end one."""
    return (line[0] for line in _LINE.finditer(text))


def unreadable(path: str | os.PathLike[str], error: OSError) -> InputError:
    """Explain why a file or folder could not be opened."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError(f"{path} does not exist. Check the name and the folder.")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path} is a folder. Name a file.")
    return InputError(f"{path} cannot be read: {error.strerror}. Check its name and permissions.")


def decode(data: bytes, name: str) -> str:
    """Return the text that the bytes hold. `name` stands for them in messages."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text. {_REMEDY}")
    mark, encoding = next(
        (pair for pair in _BYTE_ORDER_MARKS if data.startswith(pair[0])), (b"", "")
    )
    data = data[len(mark) :]
    encoding = encoding or _unmarked_encoding(data)
    sample = data[:_SAMPLE].decode(encoding, errors="replace")
    controls = len(_CONTROL.findall(sample))
    if controls > len(sample) / 20 and (controls > 3 or "\0" in sample):
        raise InputError(f"{name} is a binary file, not plain text. {_REMEDY}")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
        expected = "Windows-1252 or UTF-8" if encoding == "cp1252" else encoding.upper()
        raise InputError(
            f"{name}, line {line}: byte 0x{data[error.start]:02x} is not valid {expected}; "
            f"the file is damaged or mixes encodings. {_REMEDY}"
        ) from error


def _unmarked_encoding(data: bytes) -> str:
    # In UTF-16, every other byte of English text is zero.
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for zeros, rest, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and rest.count(0) <= len(rest) / 10:
            return encoding
    # Windows-1252 text forms valid UTF-8 sequences only by rare accident. So a file with as many
    # valid sequences as stray bytes is damaged UTF-8, which should be reported and not misread.
    valid = data.decode("utf-8", errors="ignore")
    stray = len(data) - len(valid.encode())
    sequences = len(valid) - len(valid.encode("ascii", errors="ignore"))
    return "utf-8" if sequences >= stray else "cp1252"
