"""Plain text files in UTF-8, UTF-16 or Windows-1252.

The three are told apart by fixed rules. A statistical detector guesses differently for a short file
and a long one, and a wrong guess would shift every offset in silence.
"""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from figcorpus.blocks import LONGEST_MARK, peek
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
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_SAMPLE = 8192
_EVIDENCE = 1_000_000  # Bytes, from the first that is not ASCII.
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


def whole_lines(text: str) -> str:
    """Drop an unfinished last line, unless it is the only one."""
    return text[: max(text.rfind("\n"), text.rfind("\r")) + 1] or text


def unreadable(path: str | os.PathLike[str], error: OSError) -> InputError:
    """Explain why a file or folder could not be opened."""
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError(f"{path} does not exist. Check the name and the folder.")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path} is a folder. Name a file.")
    return InputError(f"{path} cannot be read: {error.strerror}. Check its name and permissions.")


def decode(data: bytes, name: str) -> str:
    """Return the text that the bytes hold. `name` stands for them in messages."""
    return "".join(decode_blocks(iter([data]), name))


def decode_blocks(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    """Do the same for bytes that come in blocks. The text before a bad byte is yielded first."""
    opening, blocks = peek(blocks, _SAMPLE)
    mark, encoding = _opening_encoding(opening, name)
    line = 1
    if not encoding:  # ASCII reads the same either way, so the choice waits for another byte.
        for block in blocks:
            other = None if block.isascii() else _NOT_ASCII.search(block)
            plain = block[: other.start()] if other else block
            if plain or not block:
                line += plain.count(b"\n")
                yield plain.decode("ascii")
            if other:
                evidence, blocks = peek(chain([block[other.start() :]], blocks), _EVIDENCE)
                encoding = _narrow_encoding(evidence)
                break
        else:
            return
    decoder, skipped = codecs.getincrementaldecoder(encoding)(), len(mark)
    for each in chain(blocks, [None]):
        data = each or b""
        try:
            text = decoder.decode(data[skipped:], final=each is None)
        except UnicodeDecodeError as error:
            if text := error.object[: error.start].decode(encoding):
                yield text
            raise _damaged(name, line + text.count("\n"), error, encoding) from error
        skipped = max(0, skipped - len(data))
        line += text.count("\n")
        if text or each == b"":
            yield text


def _damaged(name: str, line: int, error: UnicodeDecodeError, encoding: str) -> InputError:
    expected = "Windows-1252 or UTF-8" if encoding == "cp1252" else encoding.upper()
    return InputError(
        f"{name}, line {line}: byte 0x{error.object[error.start]:02x} is not valid {expected}; "
        f"the file is damaged or mixes encodings. {_REMEDY}"
    )


def _opening_encoding(opening: bytes, name: str) -> tuple[bytes, str]:
    """Return the byte-order mark, and the encoding if the first bytes settle it."""
    for signature, kind in _SIGNATURES.items():
        if opening.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text. {_REMEDY}")
    mark, encoding = next(
        (pair for pair in _BYTE_ORDER_MARKS if opening.startswith(pair[0])), (b"", "")
    )
    encoding = encoding or _wide_encoding(opening)
    sample = opening[len(mark) :].decode(encoding or _narrow_encoding(opening), errors="replace")
    controls = len(_CONTROL.findall(sample))
    if controls > len(sample) / 20 and (controls > 3 or "\0" in sample):
        raise InputError(f"{name} is a binary file, not plain text. {_REMEDY}")
    return mark, encoding


def _wide_encoding(data: bytes) -> str:
    # In UTF-16, every other byte of English text is zero.
    even, odd = data[::2], data[1::2]
    for zeros, rest, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and rest.count(0) <= len(rest) / 10:
            return encoding
    return ""


def _narrow_encoding(data: bytes) -> str:
    # Windows-1252 text forms valid UTF-8 sequences only by rare accident. So a file with as many
    # valid sequences as stray bytes is damaged UTF-8, which should be reported and not misread.
    is_final = len(data) < LONGEST_MARK  # A longer sample may have been cut inside a character.
    valid, used = codecs.utf_8_decode(data, "ignore", is_final)
    stray = used - len(valid.encode())
    sequences = len(valid) - len(valid.encode("ascii", errors="ignore"))
    return "utf-8" if sequences >= stray else "cp1252"
