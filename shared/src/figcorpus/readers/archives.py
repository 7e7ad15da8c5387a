"""Word and Excel files are zip archives. One that unpacks beyond reason is refused unread."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from figcorpus.errors import InputError
from figcorpus.readers.files import InputFile

_MEGABYTE = 1_000_000
# Real documents unpack to at most about 30 times their size.
_ALWAYS_ALLOWED, _MOST_UNPACKED, _MOST_RATIO = 20 * _MEGABYTE, 4000 * _MEGABYTE, 100
_OLE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


def office_format(file: InputFile) -> str | None:
    """Tell a Word file from an Excel file by its folders."""
    try:
        with zipfile.ZipFile(file.stream) as archive:
            names = archive.namelist()
    except _DAMAGE:
        return None
    if any(name.startswith("word/") for name in names):
        return "docx"
    return "xlsx" if "xl/workbook.xml" in names else None


@contextmanager
def open_archive(file: InputFile, program: str) -> Iterator[zipfile.ZipFile]:
    """Open what `program` saved. Damage, found then or later, becomes an `InputError`."""
    if file.opening.startswith(_OLE):
        raise InputError(
            f"{file.name} has a password, or is in an old format. "
            f"Open it in {program}, and save it in the current format with no password."
        )
    size = file.stream.seek(0, os.SEEK_END)
    try:
        with zipfile.ZipFile(file.stream) as archive:
            parts = archive.infolist()
            # Office uses only these methods, and with them zipfile stops at the declared size.
            usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if any(part.compress_type not in usual or part.flag_bits & 1 for part in parts):
                raise damaged(file, program)
            unpacked = sum(part.file_size for part in parts)
            if unpacked > min(_MOST_UNPACKED, max(_ALWAYS_ALLOWED, _MOST_RATIO * size)):
                raise InputError(
                    f"{file.name} would unpack to {unpacked // _MEGABYTE:,} MB, which is over the "
                    f"limit of {_MOST_RATIO} times a file's size or {_MOST_UNPACKED // _MEGABYTE:,}"
                    " MB. If you trust it, save its text as .txt or .csv."
                )
            yield archive
    except _DAMAGE as error:
        raise damaged(file, program) from error


def damaged(file: InputFile, program: str) -> InputError:
    """Explain that a file is not what `program` writes."""
    return InputError(
        f"{file.name} is damaged, or is not a file from {program}. "
        f"Open it in {program} and save it again."
    )
