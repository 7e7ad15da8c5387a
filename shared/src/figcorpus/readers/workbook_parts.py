"""A workbook's XML, checked against the limits on its way to openpyxl, which has none."""

import io
import zipfile
from typing import IO, Any, NoReturn
from xml.parsers.expat import ExpatError, ParserCreate

from figcorpus.errors import InputError
from figcorpus.limits import DEEPEST_XML, LONGEST_TAG, MOST_COLUMNS, MOST_SHEET_ROWS
from figcorpus.readers.markup import has_entities, tag_too_long, too_deep

_AHEAD = 1 << 18


class CheckedArchive(zipfile.ZipFile):
    """A workbook whose parts raise `InputError` where they pass a limit."""

    def __init__(self, stream: IO[bytes], name: str) -> None:
        super().__init__(stream)
        self._name = name

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        part = super().open(name, *args, **options)
        return io.BufferedReader(_CheckedPart(part, f"{self._name} ({part.name})"), _AHEAD)


class _CheckedPart(io.RawIOBase):
    def __init__(self, part: IO[bytes], place: str) -> None:
        self._part, self._place = part, place
        self._depth = self._row = self._cells = self._since_tag = 0
        self._is_xml = True
        self._parser = ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = self._entity

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._part.read(len(buffer))
        if self._is_xml:
            self._check(data)
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(_AHEAD), b""))

    def close(self) -> None:
        self._part.close()
        super().close()

    def _check(self, data: bytes) -> None:
        self._since_tag += len(data)
        try:
            self._parser.Parse(data)
        except ExpatError:  # A picture; or damage, which openpyxl will meet in its turn.
            self._is_xml = False
        if self._since_tag > LONGEST_TAG:
            raise tag_too_long(self._place)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth, self._since_tag = self._depth + 1, 0
        if self._depth > DEEPEST_XML:
            raise too_deep(self._place)
        if tag == "c" or tag.endswith(":c"):
            self._cells += 1
            if self._cells > MOST_COLUMNS:
                self._refuse(f"{MOST_COLUMNS:,} columns")
        elif tag == "row" or tag.endswith(":row"):
            number = attributes.get("r", "")
            self._row, self._cells = int(number) if number.isdecimal() else self._row + 1, 0
            if self._row > MOST_SHEET_ROWS:
                self._refuse(f"{MOST_SHEET_ROWS:,} rows")

    def _end(self, _: str) -> None:
        self._depth -= 1

    def _entity(self, *_: object) -> NoReturn:
        raise has_entities(self._place)

    def _refuse(self, limit: str) -> NoReturn:
        raise InputError(
            f"{self._place}, row {self._row}: the sheet is over Excel's own limit of {limit}. "
            "Make it smaller, or write the table as .csv."
        )
