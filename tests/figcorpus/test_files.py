import codecs
import random

import pytest

from figcorpus import InputError, read_text
from figcorpus.atomic import replacing_file, replacing_folder

TEXT = "“The café’s £5 plan — it sank…”\r\nNaïve.\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8"),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
    ],
)
def test_every_encoding_gives_the_same_text(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    assert read_text(tmp_path / "a.txt") == TEXT


@pytest.mark.parametrize("text", ["", "é", "it’s", "Done.\x1a", "\x1b[1mbold\x1b[0m"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_very_short_files_are_read_right(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (random.Random(0).randbytes(2000), "is a binary file"),
        (bytes(100), "is a binary file"),
        (bytes(range(256)), "is a binary file"),
        (b"%PDF-1.7 text", "is a PDF file"),
        (b"PK\x03\x04", "is a Word, Excel or zip file"),
        ("“ok”\ncaf".encode() + b"\xe9 noir", "line 2: byte 0xe9 is not valid UTF-8"),
        ("a\nb".encode("utf-16")[:-1], "line 2: byte 0x62 is not valid UTF-16"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_with_a_remedy(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.txt.*{message}.*Save it as plain text"):
        read_text(tmp_path / "a.txt")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt does not exist"):
        read_text(tmp_path / "gone.txt")


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), replacing_file(path) as file:  # noqa: PT012
        file.write("half")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("out.txt", "earlier")
    ]


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    folder = tmp_path / "model"
    with replacing_folder(folder) as draft:
        (draft / "first").touch()
    with pytest.raises(KeyboardInterrupt), replacing_folder(folder):
        raise KeyboardInterrupt
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["first", "model"]
    with replacing_folder(folder) as draft:
        (draft / "second").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "second"]
