"""The files that scaling.py tags."""

import csv
import gzip
import io
import json
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from figcorpus import read_text
from figcorpus.datasets.files import data_path

DOCUMENTS = ("book_alice_in_wonderland", "speech_biden_congress_2021")
WORDS_A_TEXT = 20  # So 2,000,000 words are 100,000 rows, or files.
# Repeated text alone would never fill the caches of words, as a real corpus does.
NEW_WORD_EVERY = 40
MEGABYTE = 1_000_000
SHEET = "xl/worksheets/sheet1.xml"
LETTERS = str.maketrans("0123456789", "aeioulnrst")


def texts(words: int) -> Iterator[str]:
    """Yield real prose in short pieces, with a vocabulary that keeps growing."""
    prose = " ".join(read_text(data_path(f"documents/{name}.txt")) for name in DOCUMENTS)
    numbered = zip(count(), cycle(prose.split()))
    varied = (w if n % NEW_WORD_EVERY else str(n).translate(LETTERS) + w for n, w in numbered)
    for _ in range(words // WORDS_A_TEXT):
        yield " ".join(islice(varied, WORDS_A_TEXT))


def running_text(path: Path, words: int, *, gap: str = "\n") -> None:
    data = gap.join(texts(words)).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)


def table(path: Path, words: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts(words))])


def records(path: Path, words: int) -> None:
    lines = (json.dumps({"id": n, "text": text}) for n, text in enumerate(texts(words)))
    path.write_text("\n".join(lines))


def small_files(path: Path, words: int) -> None:
    path.mkdir()
    for number, text in enumerate(texts(words)):
        (path / f"{number}.txt").write_text(text, encoding="utf-8")


def repeated(unit: str) -> Callable[[Path, int], None]:
    return lambda path, times: path.write_text(unit * times, encoding="utf-8")


def holding(content: Callable[[], bytes]) -> Callable[[Path], None]:
    return lambda path: path.write_bytes(content())


def word_file(path: Path, *, opening: bytes = b"", megabytes: int = 0) -> None:
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        part.write(b"<document>" + opening)
        part.writelines(b" " * MEGABYTE for _ in range(megabytes))


def workbook(path: Path, *, added: bytes, times: int) -> None:
    from openpyxl import Workbook

    book, plain = Workbook(), io.BytesIO()
    book.active.append(["text"])
    book.active.append(["Hopes faded."])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(b"</row>", added * times + b"</row>", name == SHEET))


def laughs() -> bytes:
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode()


SHAPES = {
    "One text file": ("a.txt", running_text),
    "One line": ("a.txt", partial(running_text, gap=" ")),
    "gzip": ("a.txt.gz", running_text),
    "A pipe": ("a.pipe", running_text),
    f"CSV, {WORDS_A_TEXT} words a row": ("a.csv", table),
    f"JSON Lines, {WORDS_A_TEXT} words a record": ("a.jsonl", records),
    f"Files of {WORDS_A_TEXT} words": ("folder", small_files),
}
AWKWARD = {
    "{:,} letters with no space": (MEGABYTE, repeated("a")),
    "`ice,` {:,} times with no space": (MEGABYTE // 4, repeated("ice,")),
    "{:,} emoji": (50_000, repeated("😀")),
    "`break the ice` {:,} times": (100_000, repeated("break the ice ")),
}
REFUSED = {
    "gzip that unpacks to 2,000 MB": (
        "a.txt.gz",
        holding(lambda: gzip.compress(b"a " * (MEGABYTE // 2)) * 2000),
        "100 times its size",
    ),
    "Word that unpacks to 500 MB": ("a.docx", partial(word_file, megabytes=500), "would unpack"),
    "Excel that unpacks to 100 MB": (
        "a.xlsx",
        partial(workbook, added=b" ", times=100 * MEGABYTE),
        "would unpack",
    ),
    "XML a million deep": ("a.xml", holding(lambda: b"<a>" * MEGABYTE), "500 deep"),
    "Excel a million deep": ("a.xlsx", partial(workbook, added=b"<a>", times=MEGABYTE), "500 deep"),
    "XML entities that expand a billion times": ("a.xml", holding(laughs), "entities"),
    "Word with an 18 MB comment": (
        "a.docx",
        partial(word_file, opening=b"<!--", megabytes=18),
        "tag or comment",
    ),
    "CSV of 6 million columns": ("a.csv", holding(lambda: b"ab," * 6 * MEGABYTE), "columns"),
    "Excel of a million columns": (
        "a.xlsx",
        partial(workbook, added=b"<c/>", times=MEGABYTE),
        "columns",
    ),
    "JSON of 100,000 keys": (
        "a.jsonl",
        holding(lambda: json.dumps(dict.fromkeys(range(100_000), 1)).encode()),
        "columns",
    ),
    "A CSV row of 100 MB": ("a.csv", holding(lambda: b"text\n" + b"a " * 50 * MEGABYTE), "limit"),
}
