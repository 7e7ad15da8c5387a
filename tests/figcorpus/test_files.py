import codecs
import gzip
import random

import pytest

from figcorpus import InputError, read_documents, read_text
from figcorpus.atomic import replacing_file, replacing_folder
from figcorpus.plaintext import decode_blocks
from figcorpus.readers.files import ReadingOptions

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
        (b"{\\rtf1 text}", "is a rich text file"),
        (b"\x89PNG\r\n\x1a\n", "is an image"),
        (b"GIF89a\x01\x00\x01\x00\x80\x00\x00", "is a binary file"),
        (b"%PDF-1.7 text", "is a PDF file"),
        (b"PK\x03\x04", "is a Word, Excel or zip file"),
    ],
    ids=range(8),
)
def test_other_files_are_refused_with_a_remedy(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.txt.*{message}.*Save it as plain text"):
        read_text(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        ("“ok”\ncaf".encode() + b"\xe9 noir", None, "line 2: byte 0xe9 is not valid UTF-8"),
        (b"caf\xe9\n" + "naïve 😀".encode(), None, "line 1: byte 0xe9 is not valid UTF-8"),
        (codecs.BOM_UTF8 + b"a\n\x93ok\x94", None, "line 2: byte 0x93 is not valid UTF-8"),
        (b"caf\xe9\n\x81 ", None, "line 2: byte 0x81 is not valid Windows-1252"),
        ("a\nb".encode("utf-16")[:-1], None, "line 2: byte 0x62 is not valid UTF-16"),
        (b"a\ncaf\xe9", "ascii", "line 2: byte 0xe9 is not valid ASCII"),
        (b"a\0b\0", "utf-16", "line 1: .* is not valid UTF-16"),
    ],
    ids=range(7),
)
def test_a_byte_that_does_not_fit_is_reported_and_not_misread(tmp_path, data, encoding, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.txt, {message}.*--encoding"):
        read_text(tmp_path / "a.txt", encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("start", ["", "\0"], ids=["plain", "zero"])
def test_the_first_accent_may_come_after_megabytes(tmp_path, start, encoding):
    text = start + "Plain words come first.\n" * 100_000 + TEXT
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert next(read_documents(tmp_path / "a.txt")).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("shift", range(4))
def test_a_sample_may_end_inside_a_character(tmp_path, shift, encoding):
    text = "é" + "a" * shift + "Up 😀 we go. " * 80_000
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_a_pipe_may_pause_before_or_inside_its_first_accent():
    blocks = [b"Plain.\n", b"", b"caf\xc3", b"", b"\xa9\n", b""]
    decoded = decode_blocks(iter(blocks), "a")
    assert [next(decoded), next(decoded)] == ["Plain.\n", ""]
    assert "".join(decoded) == "café\n"


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_only_a_leading_byte_order_mark_is_dropped(tmp_path, start, encoding):
    (tmp_path / "a.txt").write_bytes(f"{start}one\n\ufefftwo".encode())
    assert read_text(tmp_path / "a.txt", encoding=encoding) == "one\n\ufefftwo"


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-be", "mac-latin2"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "{}"),
        ("a.txt.gz", "{}"),
        ("a.csv", "id,text\n1,{}\n"),
        ("a.jsonl", '{{"text": "{}"}}\n'),
        ("a.xml", "<TEI><body>{}</body></TEI>"),
        ("a.html", "<p>{}"),
        ("a.srt", "00:01,000 --> 00:02,000\n{}"),
        ("a.conllu", "1\t{}" + "\t_" * 8),
    ],
)
def test_every_text_format_takes_a_named_encoding(tmp_path, name, content, encoding):
    data = content.format("Łódź").encode(encoding)
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert [each.text for each in read_documents(tmp_path / name, encoding=encoding)] == ["Łódź"]


@pytest.mark.parametrize("encoding", ["utf-9", "base64", "rot13", ""])
def test_an_unknown_encoding_is_refused_before_any_file_is_read(encoding):
    with pytest.raises(InputError, match=f'no text encoding "{encoding}"'):
        ReadingOptions(encoding=encoding)
    with pytest.raises(InputError, match=f'no text encoding "{encoding}"'):
        read_text("gone.txt", encoding=encoding)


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
    with replacing_folder(folder) as temporary:
        (temporary / "first").touch()
    with pytest.raises(KeyboardInterrupt), replacing_folder(folder):
        raise KeyboardInterrupt
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["first", "model"]
    with replacing_folder(folder) as temporary:
        (temporary / "second").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "second"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_control_character_after_the_first_accent_is_text(tmp_path, encoding):
    text = "Plain words.\r\n" * 1000 + "It’s over.\r\n\x1a"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text
