"""Word documents: paragraphs and tables, then text boxes, footnotes and endnotes."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial

from figcorpus.documents import InputText
from figcorpus.readers.archives import damaged, open_archive
from figcorpus.readers.files import InputFile
from figcorpus.readers.markup import Event, skip_element, xml_events
from figcorpus.readers.paragraphs import Paragraphs

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, a text box's second copy, tab stops, formulas, and earlier formatting.
_LEFT_OUT = frozenset({"del", "moveFrom", "Fallback", "pPr", "oMath", "rt", "rPrChange"})
_CHUNK = 1 << 16


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document, as it reads with its tracked changes accepted."""
    with open_archive(file, "Word") as archive:
        related = partial(_related, archive, file.name)
        main = related("", "officeDocument") or ["word/document.xml"]
        if main[0] not in archive.namelist() or not main[0].startswith("word/"):
            raise damaged(file, "Word")
        parts = [main[0], *related(main[0], "footnotes"), *related(main[0], "endnotes")]
        texts = [_text(_events(archive, file.name, part)) for part in parts]
    yield file.document("\n\n".join(filter(None, texts)))


def _related(archive: zipfile.ZipFile, name: str, part: str, kind: str) -> list[str]:
    """Return the part of the archive that a part points to, in a list that may be empty."""
    folder, base = posixpath.split(part)
    index, names = posixpath.join(folder, "_rels", f"{base}.rels"), archive.namelist()
    targets = [
        posixpath.normpath(posixpath.join(folder, event.attributes.get("Target", ""))).lstrip("/")
        for event in (_events(archive, name, index) if index in names else ())
        if event.attributes.get("Type", "").endswith(f"/{kind}")
    ]
    return [target for target in targets[:1] if target in names]


def _events(archive: zipfile.ZipFile, name: str, part: str) -> Iterator[Event]:
    with archive.open(part) as stream:
        yield from xml_events(iter(partial(stream.read, _CHUNK), b""), f"{name} ({part})")


def _text(events: Iterator[Event]) -> str:
    paragraphs = Paragraphs()
    in_text = hidden = False
    for kind, value, attributes in events:
        if kind == "text":
            if in_text and not hidden:
                paragraphs.add(value)
        elif value == "t":
            in_text = kind == "start"
        elif value in ("p", "r"):
            hidden = False
            if value == "p":
                paragraphs.end()
        elif value == "txbxContent":
            (paragraphs.start_aside if kind == "start" else paragraphs.end_aside)()
        elif kind == "start":
            if value in _LEFT_OUT:
                skip_element(events)
            elif value == "vanish":
                hidden = attributes.get("val") not in ("0", "false", "off")
            elif value in _CHARACTERS:
                paragraphs.add(_CHARACTERS[value])
    return paragraphs.text()
