"""Checks a workbook's XML against the limits before openpyxl, which has none, reads it."""

import zipfile
from contextlib import suppress
from typing import IO, NoReturn
from xml.parsers.expat import ExpatError, ParserCreate

from figcorpus.errors import InputError
from figcorpus.limits import DEEPEST_XML, LONGEST_TAG, MOST_COLUMNS, MOST_SHEET_ROWS
from figcorpus.readers.markup import has_entities, tag_too_long, too_deep

_BLOCK = 1 << 18


def check_parts(archive: zipfile.ZipFile, name: str) -> None:
    """Raise `InputError` if a part is past a limit. `name` stands for the file in messages."""
    # A sheet may have any name, so every part is parsed. A parse error means a picture, or damage
    # that openpyxl will report.
    for part in archive.infolist():
        with archive.open(part) as stream, suppress(ExpatError):
            _Checker(f"{name} ({part.filename})").check(stream)


class _Checker:
    """Uses expat directly, since `xml_events` takes several times as long."""

    def __init__(self, place: str) -> None:
        self._place = place
        self._depth = self._row = self._cells = self._since_tag = 0
        self._has_rows = False

    def check(self, stream: IO[bytes]) -> None:
        parser = ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = self._entity
        while block := stream.read(_BLOCK):
            self._since_tag += len(block)
            parser.Parse(block)
            if self._since_tag > LONGEST_TAG:
                raise tag_too_long(self._place)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth, self._since_tag = self._depth + 1, 0
        if self._depth > DEEPEST_XML:
            raise too_deep(self._place)
        if tag == "c" or tag.endswith(":c"):
            self._cells += self._has_rows  # calcChain.xml lists every formula's cell, in no row.
            if self._cells > MOST_COLUMNS:
                self._refuse(f"{MOST_COLUMNS:,} columns")
        elif tag == "row" or tag.endswith(":row"):
            number, self._has_rows = attributes.get("r", ""), True
            self._row, self._cells = int(number) if number.isdecimal() else self._row + 1, 0
            if self._row > MOST_SHEET_ROWS:
                self._refuse(f"{MOST_SHEET_ROWS:,} rows")

    def _end(self, _: str) -> None:
        self._depth -= 1

    def _entity(self, *_: object) -> NoReturn:
        if self._place.endswith(".svg)"):  # Drawing programs declare them in pictures.
            raise ExpatError
        raise has_entities(self._place)

    def _refuse(self, limit: str) -> NoReturn:
        raise InputError(
            f"{self._place}, row {self._row}: the sheet is over Excel's own limit of {limit}. "
            "Make it smaller, or write the table as .csv."
        )
