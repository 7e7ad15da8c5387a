"""Whether a file is the one that its source serves: by checksum, or else by structure."""

import hashlib
import json
import mmap
import re
import zipfile
import zlib
from io import BufferedReader
from pathlib import Path
from typing import Any

from figcorpus.datasets.sources import SourceFile

_WEB_PAGE = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|error)", re.I)
_GLOVE_WIDTH, _LONGEST_LINE = 300, 1 << 16
_HDF5 = b"\x89HDF\r\n\x1a\n"
# Where each version of HDF5's superblock states the file's length.
_LENGTH_AT = {0: 40, 1: 44, 2: 28, 3: 28}
_ELMO_GROUPS = (b"char_embed", b"CNN_proj", b"RNN_0", b"RNN_1")


def fault(file: SourceFile, path: Path) -> str | None:
    """Say what is wrong with a copy of a file, in words that follow its name."""
    try:
        found = _checksum_fault(file, path) if file.sha256 else _STRUCTURES[file.path](path)
        if found:
            with path.open("rb") as stream:
                if _WEB_PAGE.match(stream.read(1024)):
                    return "is a web page, such as an error or a sign-in page"
    except (FileNotFoundError, NotADirectoryError):
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return found


def _checksum_fault(file: SourceFile, path: Path) -> str | None:
    with path.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256:
            return None
    if (size := path.stat().st_size) < file.size:
        return f"is cut short or altered: it has {size:,} of {file.size:,} bytes"
    return "is not the expected file: its SHA-256 differs"


def _glove_fault(path: Path) -> str | None:
    """Read to the end, where the archive's own checksum is compared."""
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.namelist() != ["glove.840B.300d.txt"]:
                return "is not GloVe's archive, which holds glove.840B.300d.txt alone"
            member: Any = archive.open(archive.namelist()[0])
            with BufferedReader(member, 1 << 20) as lines:
                line, number = lines.readline(_LONGEST_LINE), 1
                if not re.fullmatch(rb"\S+(?: [-+.\de]+){%d}\s*" % _GLOVE_WIDTH, line):
                    return f"does not start with a word and {_GLOVE_WIDTH} numbers"
                while line := lines.readline(_LONGEST_LINE):
                    number += 1
                    if line.count(b" ") < _GLOVE_WIDTH:  # Some words hold spaces.
                        return f"has fewer than {_GLOVE_WIDTH} numbers in line {number:,}"
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError):
        return "is not a whole zip archive"
    return None


def _elmo_options_fault(path: Path) -> str | None:
    try:
        match json.loads(path.read_bytes()):
            case {"lstm": {"projection_dim": int()}, "char_cnn": {"filters": list()}}:
                return None
    except (ValueError, RecursionError):
        return "is not whole JSON"
    return "does not hold ELMo's options"


def _elmo_weights_fault(path: Path) -> str | None:
    """Read the bytes, since h5py comes only with the torch extra."""
    with path.open("rb") as stream:
        head = stream.read(64)
        if len(head) < 64 or not head.startswith(_HDF5) or head[8] not in _LENGTH_AT:
            return "is not an HDF5 file"
        length = int.from_bytes(head[_LENGTH_AT[head[8]] :][:8], "little")
        with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if len(data) < length:
                return f"is cut short: it has {len(data):,} of {length:,} bytes"
            if any(data.find(name) < 0 for name in _ELMO_GROUPS):
                return "does not hold ELMo's weights"
    return None


_STRUCTURES = {
    "vectors/glove.840B.300d.zip": _glove_fault,
    "vectors/elmo_options.json": _elmo_options_fault,
    "vectors/elmo_weights.hdf5": _elmo_weights_fault,
}
