import pytest

from figcorpus import InputError
from figcorpus.datasets import load_arousal, load_concreteness
from figcorpus.tables import read_delimited

ROWS = [
    ("1", "At the café, a; b."),
    ("2", ""),
    ("3", "null"),
    ("007", 'She said "no",\nthen left.'),
]
QUOTED = '"She said ""no"",\nthen left."'
COMMAS = f'id,text\r\n1,"At the café, a; b."\r\n2,\r\n3,null\r\n007,{QUOTED}\r\n'
SEMICOLONS = f'ID;Text\r\n1;"At the café, a; b."\r\n2;\r\n3;null\r\n007;{QUOTED}\r\n'
TABS = f"id\ttext\n1\tAt the café, a; b.\n2\t\n3\tnull\n007\t{QUOTED}"


def read(tmp_path, content):
    (tmp_path / "rows.csv").write_bytes(content)
    return read_delimited(tmp_path / "rows.csv", headings=["text"])


@pytest.mark.parametrize(
    "content",
    [
        COMMAS.encode(),
        SEMICOLONS.encode("cp1252"),
        TABS.encode("utf-16"),
        f"Survey answers, by post\r\n\r\n{COMMAS}".encode("utf-8-sig"),
        f"Text;\r\n;\r\n{SEMICOLONS}".encode(),
        f"sep=;\r\n{SEMICOLONS}".encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, content):
    table = read(tmp_path, content)
    assert table.find(["text"]) == 1
    assert [row.cells for row in table.rows] == ROWS


def test_rows_know_their_lines_and_empty_ones_are_kept(tmp_path):
    table = read(tmp_path, b'text,n\n"a\nb",1\n\nc,2\n')
    assert [(row.line, row.cell(0)) for row in table.rows] == [(2, "a\nb"), (4, ""), (5, "c")]


def test_bare_quotes_between_tabs_are_text(tmp_path):
    table = read(tmp_path, b'1\t"Stop," he said\n2\t"Never\n3\tfine\n')
    assert table.header == ()
    assert [row.cell(1) for row in table.rows] == ['"Stop," he said', '"Never', "fine"]


def test_an_unclosed_quote_does_not_swallow_rows(tmp_path):
    with pytest.raises(InputError, match="line 3: a cell opens with a quotation mark"):
        read(tmp_path, b'id,text\n1,fine\n2,"Never\n3,lost\n')


def test_the_norms_keep_words_that_look_like_missing_values(corpora):
    concreteness, arousal = load_concreteness(), load_arousal()
    assert len(concreteness) == 39_954
    assert (concreteness["apple"], concreteness["null"], arousal["null"]) == (5, 1.79, 3.05)
