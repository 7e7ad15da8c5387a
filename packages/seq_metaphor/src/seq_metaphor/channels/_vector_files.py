"""Reading word vectors: GloVe's and word2vec's text, word2vec's binary, plain or compressed."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from seq_metaphor.channels.base import Matrix

_REMEDY = "Expected GloVe or word2vec vectors. Fetch the file again."
_PICKLE = b"\x80"
_MOST_DIGITS, _WIDEST = 15, 100_000


def read_vectors(path: Path, member: str | None) -> Iterator[tuple[str, Matrix]]:
    """Yield each word and its vector, streaming."""
    with _open(path, member) as (file, name):
        first = file.readline().removeprefix(b"\xef\xbb\xbf")
        if first.startswith(_PICKLE):
            raise InputError(
                f"{path} is a pickle, which can run code and so is not opened. Load it with gensim "
                "and pass the KeyedVectors, or write it with their save_word2vec_format."
            )
        fields = first.split()
        if len(fields) == 2 and all(map(bytes.isdigit, fields)):  # word2vec's header
            if max(map(len, fields)) > _MOST_DIGITS or int(fields[1]) > _WIDEST:
                raise InputError(f"{path}, line 1: the header's numbers are too large. {_REMEDY}")
            count, width = map(int, fields)
            binary = ".bin" in Path(name).suffixes
            entries = _binary(file, width, path) if binary else _text(file, width, path, start=2)
            for entry in entries:
                count -= 1
                yield entry
            if count > 0:
                raise InputError(f"{path} ends {count:,} words early. {_REMEDY}")
        else:
            width = len(list(takewhile(_is_number, reversed(fields[1:]))))
            yield from _text(chain([first], file), width, path, start=1)


def _text(lines: Any, width: int, path: Path, *, start: int) -> Iterator[tuple[str, Matrix]]:
    for number, line in enumerate(lines, start):
        if not line.strip():
            continue
        # Counting from the right, since some of the 840B file's keys hold spaces.
        word, *values = line.rstrip().replace(b"\t", b" ").rsplit(b" ", width)
        try:
            vector = np.array(list(map(float, values)), np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        if not width or len(vector) != width or not np.isfinite(vector).all():
            expected = f"a word and {width} numbers" if width else "a word and its numbers"
            raise InputError(f"{path}, line {number}: not {expected}. {_REMEDY}")
        yield (word.rstrip(b" ") or word).decode(errors="replace"), vector


def _binary(file: BufferedReader, width: int, path: Path) -> Iterator[tuple[str, Matrix]]:
    while True:
        word = b"".join(takewhile(lambda byte: byte != b" ", iter(lambda: file.read(1), b"")))
        data = file.read(4 * width)
        if len(data) < max(1, 4 * width):
            return
        key, vector = word.lstrip(b"\n").decode(errors="replace"), np.frombuffer(data, "<f4")
        if not np.isfinite(vector).all():
            raise InputError(f"{path}: the vector of {key[:40]!r} is not all numbers. {_REMEDY}")
        yield key, vector


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


@contextmanager
def _open(path: Path, member: str | None) -> Iterator[tuple[BufferedReader, str]]:
    name = path.name
    try:
        with ExitStack() as stack:
            file: Any = stack.enter_context(path.open("rb"))
            if file.peek(4).startswith(b"PK\x03\x04"):
                archive = stack.enter_context(zipfile.ZipFile(file))
                name = _choose(archive, path, member)
                file = stack.enter_context(archive.open(name))
            elif file.peek(2).startswith(b"\x1f\x8b"):
                file = stack.enter_context(gzip.open(file))
            yield BufferedReader(file, 1 << 20), name
    except (EOFError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is cut short or damaged ({error}). {_REMEDY}") from error
    except OSError as error:
        raise unreadable(path, error) from error


def _choose(archive: zipfile.ZipFile, path: Path, member: str | None) -> str:
    names = [n for n in archive.namelist() if not n.endswith("/") and not n.startswith("__MACOSX")]
    if member in names or (member is None and len(names) == 1):
        return member or names[0]
    raise InputError(
        f"{path} holds {', '.join(names)}. Unpack it and name one, or pass Glove a member."
    )
