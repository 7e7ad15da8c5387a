import datetime
import zipfile

import openpyxl
import pytest

from figcorpus import InputError, read_documents

A, B = "Prices soared, and then they fell.", "Our hopes faded with the light."


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def read(tmp_path, warnings):
    def read(content, name="posts.csv", **options):
        if isinstance(content, str):
            (tmp_path / name).write_bytes(content.encode())
        elif content:
            content.save(tmp_path / name)
        documents = read_documents(tmp_path / name, warn=warnings.append, **options)
        return [(each.doc, each.text, dict(each.columns)) for each in documents]

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'party,Body,ID\nx,"{A}",a1\ny,{B},a2\n'),
        ("a.csv", f'Comment:,from May\n\nid,party,text\na1,x,"{A}"\n\na2,y,{B}\n,,\n'),
        ("a.csv", f"id|party|text\r\r\na1|x|{A}\r\r\nid|party|text\r\r\na2|y|{B}\r\r\n"),
        ("a.csv", f"post_id;party;Was sagten sie?\na1;x;{A}\na2;y;{B}"),
        ("a.txt", f"id\tparty\ttext\r\na1\tx\t{A}\r\na2\ty\t{B}\r\n"),
        (
            "a.jsonl",
            f'{{"id":"a1","text":"{A}","party":"x"}}\n\n{{"party":"y","id":"a2","text":"{B}"}}',
        ),
        (
            "a.json",
            f'[\n{{"id":"a1","text":"{A}","party":"x"}},{{"id":"a2","text":"{B}","party":"y"}}]',
        ),
        (
            "a.xlsx",
            workbook(s=[["Posts"], [], ["id", "party", "text"], ["a1", "x", A], ["a2", "y", B]]),
        ),
    ],
)
def test_the_text_and_id_are_found_and_the_rest_carried(read, name, content):
    assert read(content, name) == [("a1", A, {"party": "x"}), ("a2", B, {"party": "y"})]


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\n{B}",
        f"text\n{A}\n{B}\n",
        f'text\n"{A}"\n{B}\n\n',
        f'1,"{A}"\n2,{B}',
        f"1;{A}\n2;{B}",
        f"My posts\n\n1\t{A}\n2\t{B}",
        f"Respondent;What did you make of it?\n1;{A}\n2;{B}",
    ],
)
def test_one_column_and_unknown_or_missing_headers(read, content):
    assert [row[:2] for row in read(content)] == [("1", A), ("2", B)]


def test_a_guessed_header_is_reported(read, warnings):
    assert [text for _, text, _ in read(f"Freitext\n{A}\n{B}")] == [A, B]
    assert "row 1 is taken for the header" in warnings[0]


def test_a_category_named_like_a_heading_is_no_header(read):
    assert [text for _, text, _ in read(f"post\t{A}\ncomment\t{B}\npost\t{B}")] == [A, B, B]


def test_stray_quotes_between_tabs_lose_no_row(read):
    assert [text for _, text, _ in read('id\ttext\n1\t"Never\n2\tagain"\n')] == ['"Never', 'again"']


def test_empty_rows_keep_their_place(read):
    assert read(f"text\n{B}\n\n{B}") == [("1", B, {}), ("2", "", {}), ("3", B, {})]
    assert [row[:2] for row in read(f"id,text\n2,{B}\n,\n3,")] == [
        ("2", B),
        ("row 2", ""),
        ("3", ""),
    ]


def test_an_unclear_table_lists_its_columns_and_takes_a_choice(read):
    content = f"who;question;answer\nAnn;{A};{B}\n"
    with pytest.raises(InputError, match=r"who, question, answer\. Pass --text-column"):
        read(content)
    assert read(content, text_column="Answer", id_column=1) == [("Ann", B, {"question": A})]
    assert read(content, text_column=2) == [("1", A, {"who": "Ann", "answer": B})]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", f"id,body\n1,{B}", {"text_column": "txt"}, "id, body. Pass --text-column body."),
        ("a.csv", f"id,body\n1,{B}", {"id_column": 0}, 'no column "0"'),
        ("a.tsv", f"{A}\t{B}", {}, r'1 \("Prices soared.*2 \("Our hopes'),
        ("a.csv", f"id,text\n1,{A}", {}, "line 2: this row has 3 cells"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', {}, "line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n7', {}, "line 2: expected a record"),
    ],
)
def test_a_bad_table_is_explained(read, name, content, options, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(content, name, **options)


def test_json_values_become_text(read):
    record = '{"id": 7, "text": null, "user": {"name": "Ann", "new": true}, "tags": ["a"]}'
    columns = {"user.name": "Ann", "user.new": "true", "tags": '["a"]'}
    assert read(record, "a.jsonl") == [("7", "", columns)]


def test_excel_cells_read_as_they_are_shown(read):
    row = [7, "=1+1 is how he framed it", datetime.datetime(2021, 4, 28), 2.5, True, "a_x000D_b"]
    book = workbook(posts=[["id", "text", "date", "n", "new", "note"], row])
    book["posts"]["A2"].number_format = "000"
    columns = {"date": "2021-04-28", "n": "2.5", "new": "TRUE", "note": "a\rb"}
    assert read(book, "a.xlsx") == [("007", "=1+1 is how he framed it", columns)]


def test_every_visible_sheet_with_texts_is_read(read, warnings):
    book = workbook(
        May=[["text"], [A]],
        sums=[["Exported on Monday by Ann"]],
        June=[["text"], [B]],
        old=[["text"], [B]],
    )
    book["old"].sheet_state = "hidden"
    assert read(book, "a.xlsx") == [("1", A, {"sheet": "May"}), ("1", B, {"sheet": "June"})]
    assert ['sheet "sums"' in warning for warning in warnings] == [True]


def test_excel_expands_no_entity(read, tmp_path):
    workbook(s=[["text"], [B]]).save(tmp_path / "a.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx") as old,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if b"hopes" in part:
                part = b'<!DOCTYPE a [<!ENTITY e "ha">]>' + part.replace(b"hopes", b"&e;")
            new.writestr(name, part)
    with pytest.raises(InputError, match="declares XML entities"):
        read(None, "b.xlsx")


def test_a_few_far_cells_cannot_fill_the_memory(read):
    book = workbook(s=[["text"]])
    for row in range(1, 200):
        book["s"].cell(row, 16_384, "x")
    with pytest.raises(InputError, match="millions of cells"):
        read(book, "a.xlsx")


@pytest.mark.parametrize(
    ("content", "warning"),
    [("id,party\n1,Green", '"party" is read'), ("id,text\n1,", "empty in every row")],
)
def test_a_table_without_sentences_gets_a_warning(read, warnings, content, warning):
    assert len(read(content)) == 1
    assert warning in warnings[0]
