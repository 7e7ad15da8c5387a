"""Bytes to text. Unless the encoding is given, chardet chooses among a few likely ones."""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from figcorpus.blocks import peek
from figcorpus.errors import InputError

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a gzip file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_OPENING, _SAMPLE = 8192, 1_000_000  # Bytes.
_SAVE = "Save it as plain text (UTF-8)"
_REMEDY = f"{_SAVE}, or give its --encoding to tag, report or corpus."


def read_text(path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
    """Return a file's text without its byte-order mark, and with nothing else changed.

    Args:
        path: The file.
        encoding: Any that Python knows. By default UTF-8, UTF-16 or Windows-1252 is detected.

    Raises:
        InputError: The file is missing, unreadable, damaged or not plain text, or the encoding
            is unknown.
    """
    check_encoding(encoding)
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
    return decode(data, os.fspath(path), encoding)


def check_encoding(encoding: str | None) -> None:
    """Raise `InputError` for a name that is not one of Python's text encodings."""
    try:
        "".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f'There is no text encoding "{encoding}". Name one such as utf-8, cp1250 or mac-roman.'
        ) from error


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


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text that the bytes hold. `name` stands for them in messages."""
    return "".join(decode_blocks(iter([data]), name, encoding))


def decode_blocks(blocks: Iterator[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Decode a stream of blocks, keeping its pauses. Text before a bad byte is yielded first."""
    opening, blocks = peek(blocks, _OPENING)
    for signature, kind in _SIGNATURES.items():
        if opening.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text. {_SAVE} and try again.")
    # UTF-16 and binary files can pass for ASCII, but for their zero bytes.
    if not encoding and b"\0" in opening:
        if (detected := _detect(opening)) is None:
            raise InputError(f"{name} is a binary file, not plain text. {_REMEDY}")
        encoding = None if detected in ("utf-8", "cp1252") else detected
    line, mark = 1, "\ufeff"
    # ASCII is the same in UTF-8 and Windows-1252, so the sample starts at the first other byte.
    while not encoding:
        if (block := next(blocks, None)) is None:
            return
        other = None if block.isascii() else _NOT_ASCII.search(block)
        plain = block[: other.start()] if other else block
        if plain or not block:
            line, mark = line + plain.count(b"\n"), "" if plain else mark
            yield plain.decode("ascii")
        if other:
            sample, blocks = peek(chain([block[other.start() :]], blocks), _SAMPLE)
            # chardet takes a short sample with one control character for binary.
            encoding = _detect(sample) or "cp1252"
            encoding = "utf-8" if encoding == "cp1252" and _is_damaged_utf8(sample) else encoding
    try:
        for text in _decoded(blocks, encoding, mark):
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        fault = "the text"  # Before Python 3.13, a missing byte-order mark has no position.
        if isinstance(error, UnicodeDecodeError):
            fault = f"byte 0x{error.object[error.start :][:1].hex()}"
        shown = "Windows-1252" if encoding == "cp1252" else encoding.upper()
        raise InputError(f"{name}, line {line}: {fault} is not valid {shown}. {_REMEDY}") from error


def _detect(sample: bytes) -> str | None:
    import chardet  # Slow to import, and an ASCII file does not need it.

    return chardet.detect(
        sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]


def _is_damaged_utf8(sample: bytes) -> bool:
    """Tell UTF-8 with stray bytes, which chardet calls Windows-1252, so that it is not garbled."""
    valid = sample.decode("utf-8", "ignore")
    multibyte = len(valid) - len(valid.encode("ascii", "ignore"))
    return multibyte >= len(sample) - len(valid.encode()) or sample.startswith(codecs.BOM_UTF8)


def _decoded(blocks: Iterator[bytes], encoding: str, mark: str) -> Iterator[str]:
    """Decode incrementally, and drop `mark` from the start of the text."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for block in chain(blocks, [None]):
        data, state = block or b"", decoder.getstate()
        try:
            text = decoder.decode(data, final=block is None)
        except UnicodeDecodeError as error:
            decoder.setstate(state)
            # Count from the end, since `error.object` may start with bytes of the previous block.
            if text := decoder.decode(data[: error.start - len(error.object)]).removeprefix(mark):
                yield text
            raise
        if text:
            text, mark = text.removeprefix(mark), ""
        if text or block == b"":
            yield text
