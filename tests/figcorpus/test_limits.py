"""Markup and tables at and past the limits that ``docs/limits.md`` states."""

import io
import socket
import zipfile

import openpyxl
import pytest

from figcorpus import InputError, read_documents

TEXT = "Our hopes faded with the light."
SHEET, BOOK = "xl/worksheets/sheet1.xml", "xl/workbook.xml"


def texts(path):
    return [document.text for document in read_documents(path, warn=lambda _: None)]


def save_workbook(path, part, edit):
    book, plain = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["text"])
    book.active.append([TEXT])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            new.writestr(name, edit(xml) if name == part else xml)


@pytest.mark.parametrize(
    ("part", "before", "added", "message"),
    [
        (SHEET, "</sheetData>", "<a>" * 499, "more than 500 deep"),
        (BOOK, "</sheets>", "<a>" * 499, "more than 500 deep"),
        (BOOK, "<workbook ", '<!DOCTYPE a [<!ENTITY e "ha">]>', "declares XML entities"),
        (BOOK, "</sheets>", "<!--" + "a" * 5_600_000, "5,000,000 characters"),
        (SHEET, "</sheetData>", "<row>" + "<c/>" * 16_385 + "</row>", "row 3.*16,384 columns"),
        (SHEET, "</sheetData>", '<row r="1048577"/>', "row 1048577.*1,048,576 rows"),
    ],
    ids=lambda value: value[:16],
)
def test_a_workbook_past_a_limit_is_refused(tmp_path, part, before, added, message):
    save_workbook(tmp_path / "a.xlsx", part, lambda xml: xml.replace(before, added + before))
    with pytest.raises(InputError, match=rf"a\.xlsx \({part}\).*{message}"):
        texts(tmp_path / "a.xlsx")


def test_a_workbook_at_the_limits_is_read(tmp_path):
    added = "<row>" + "<c/>" * 16_384 + "</row>" + "<a>" * 498 + "</a>" * 498 + "</sheetData>"
    save_workbook(tmp_path / "a.xlsx", SHEET, lambda xml: xml.replace("</sheetData>", added))
    assert texts(tmp_path / "a.xlsx") == [TEXT]


@pytest.mark.parametrize(
    ("part", "content"),
    [
        ("xl/calcChain.xml", "<calcChain>" + '<c r="A1"/>' * 16_385 + "</calcChain>"),
        ("xl/media/image1.png", b"\x89PNG" + bytes(5_600_000)),
        ("xl/media/image1.svg", '<!DOCTYPE svg [<!ENTITY e "ha">]><svg/>'),
    ],
    ids=["formulas", "png", "svg"],
)
def test_pictures_and_lists_of_formulas_do_not_count_as_sheets(tmp_path, part, content):
    save_workbook(tmp_path / "a.xlsx", SHEET, str)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "a") as archive:
        archive.writestr(part, content)
    assert texts(tmp_path / "a.xlsx") == [TEXT]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", '<a b="' + "c" * 5_200_000 + '"/>', "5,000,000 characters"),
        ("a.html", "<p>\n" + "<!-- a> " * 11, "line 2: over 10 tags or comments"),
        ("a.csv", "id,text\n" + "ab," * 1_000_001, "line 2.*16,384 columns"),
        ("a.csv", 'id,text\n1,"a\n"' + "," * 1_000_001, "line 2.*1,000,000 separators"),
    ],
    ids=lambda value: value[:16],
)
def test_markup_or_a_row_past_a_limit_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        texts(tmp_path / name)


@pytest.mark.parametrize(
    "ending",
    ["if a <b " * 50 + "then", "<!-- a> b", "<![CDATA[ a> b", '<a b="c> d', "<!-- a> " * 10 + "b"],
    ids=["tags", "comment", "section", "quote", "ten"],
)
def test_html_that_never_closes_is_text(tmp_path, ending):
    (tmp_path / "a.html").write_text(f"<html>\r\n<p>{TEXT}\n</p>{ending}")
    assert texts(tmp_path / "a.html") == [f"{TEXT}\n\n{ending}"]


@pytest.mark.parametrize("root", ["html", "a"])
def test_xml_may_start_late(tmp_path, root):
    opening = "\n" * 70_000 + '<?xml version="1.0"?><!--' + "a" * 1_200_000 + "-->"
    (tmp_path / "a.xml").write_text(f"{opening}<{root}>{TEXT}</{root}>")
    assert texts(tmp_path / "a.xml") == [TEXT]


@pytest.mark.parametrize("suffix", ["xml", "docx", "xlsx"])
@pytest.mark.parametrize("is_file", [True, False], ids=["file", "address"])
def test_xml_reads_no_other_file_or_address(tmp_path, suffix, is_file):
    def save(doctype, word):
        xml = f"{doctype}<p><t>{TEXT.replace('hopes', word)}</t></p>"
        if suffix == "xlsx":
            save_workbook(path, SHEET, lambda sheet: doctype + sheet.replace("hopes", word))
        elif suffix == "docx":
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("word/document.xml", xml)
        else:
            path.write_text(xml)

    path, other = tmp_path / f"a.{suffix}", tmp_path / "other.dtd"
    other.write_text('<!ENTITY e "secrets">')
    with socket.create_server(("127.0.0.1", 0)) as server:
        target = other.as_uri() if is_file else f"http://127.0.0.1:{server.getsockname()[1]}/"
        save(f'<!DOCTYPE p SYSTEM "{target}">', "hopes")
        assert texts(path) == [TEXT]
        for doctype in (
            f'<!DOCTYPE p SYSTEM "{target}">',
            f'<!DOCTYPE p [<!ENTITY e SYSTEM "{target}">]>',
            f'<!DOCTYPE p [<!ENTITY % other SYSTEM "{target}"> %other;]>',
        ):
            save(doctype, "&e;")
            with pytest.raises(InputError, match=r"entit|damaged"):
                texts(path)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("name", "opening"), [("a.html", "<p>"), ("a.srt", "00:01,000 --> 00:02,000\n")]
)
def test_a_numbered_character_of_any_length_reads_as_in_a_browser(tmp_path, name, opening):
    (tmp_path / name).write_text(f"{opening}Caf&#{'0' * 5000}233; &#{'9' * 5000}; bar")
    assert texts(tmp_path / name) == ["Café \ufffd bar"]
