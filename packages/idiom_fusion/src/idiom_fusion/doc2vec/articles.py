"""Documents streamed from a Wikipedia dump, wikiextractor's output or plain text."""

import bz2
import codecs
import gzip
import io
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from figcorpus import InputError
from figcorpus.plaintext import decode, unreadable
from idiom_fusion.doc2vec.requirement import require_gensim

_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {".bz2": bz2.open, ".gz": gzip.open}
# Text with no blank lines is cut at the first line end after this many characters.
_PARAGRAPH = 500


def list_files(source: str | os.PathLike[str]) -> list[Path]:
    """Return a file, or a folder's files in order of name, without hidden ones."""
    path = Path(source)
    if not path.exists():
        raise unreadable(path, FileNotFoundError())
    if not path.is_dir():
        return [path]
    inside = (each.relative_to(path) for each in sorted(path.rglob("*")) if each.is_file())
    return [path / each for each in inside if not any(p.startswith(".") for p in each.parts)]


def read_articles(
    source: str | os.PathLike[str], advance: Callable[[int], object] = int
) -> Iterator[str]:
    """Yield each article or paragraph, and tell `advance` how many more bytes have been read."""
    for path in list_files(source):
        try:
            with path.open("rb") as raw:
                done = 0
                stream = _OPENERS[path.suffix](raw) if path.suffix in _OPENERS else raw
                for document in _documents(stream, str(path)):
                    advance(raw.tell() - done)
                    done = raw.tell()
                    yield document
        except (OSError, EOFError, ParseError) as error:
            raise InputError(
                f"{path} cannot be read to its end: {error}. Fetch or copy it again."
            ) from error


def _documents(stream: Any, name: str) -> Iterator[str]:
    start: bytes = stream.peek(4096)[:4096]
    if b"<mediawiki" in start:
        wiki = require_gensim().corpora.wikicorpus
        for _, markup, _ in wiki.extract_pages(stream, filter_namespaces=("0",)):
            if markup and not markup.lstrip().upper().startswith("#REDIRECT"):
                yield wiki.filter_wiki(markup)
        return
    is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_utf16:
        decode(bytes(byte for byte in start if byte < 128), name)  # Refuses PDF and binary files.
    # Replace undecodable bytes: losing a word is better than failing on a large corpus.
    lines = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    yield from _blocks(lines)


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    block, in_article = "", False
    for line in lines:
        is_tag = line.startswith(("<doc ", "<doc>", "</doc>"))
        if is_tag:
            in_article = not line.startswith("</")
        else:
            block += line
        if is_tag or (not in_article and (not line.strip() or len(block) > _PARAGRAPH)):
            if block.strip():
                yield block
            block = ""
    if block.strip():
        yield block
