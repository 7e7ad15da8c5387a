import csv
import gzip
import io
import json
import re
import tracemalloc
from collections import deque
from itertools import cycle, islice

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figcorpus import InputError, lines, read_documents, sentences, split_sentences, words
from figcorpus.blocks import lines_in
from figcorpus.lemmas import lemmatise_sentence
from figcorpus.plaintext import decode_blocks
from figcorpus.readers import files, read_file, samples
from figcorpus.readers.files import ReadingOptions, opened
from figcorpus.readers.unpacking import unpacked

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
PIECES = [*' \n\r\t.!?"”(:\u200b\u0301\u2029😀', "\r\n", "\n\n", "n't", "Gen.", " Ford", "No. "]
PIECES += ["[1]", "5", " The ", "www.a", '?" Alice asked.', "* ", " " * 310, "ab" * 30, "- A"]
PIECES += ["Metaphor has been studied since the days of Aristotle. " * 3]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=80).map("".join)
sizes = st.lists(st.integers(1, 9) | st.integers(1, 700), min_size=1, max_size=6)
SURROGATE = re.compile(r"[\ud800-\udfff]")
A, B = "Prices soared and then they fell.", "Our hopes faded with the light."


def cut(whole, sizes):
    start = 0
    for size in cycle(sizes):
        if start >= len(whole):
            return
        yield whole[start : start + size]
        start += size


@seeded
@given(texts, sizes, st.booleans())
def test_block_borders_change_no_sentence(text, sizes, tight):
    with pytest.MonkeyPatch.context() as patch:
        for module in (sentences, lines) if tight else ():
            patch.setattr(module, "MOST_WORDS", 5)
            patch.setattr(module, "LONGEST_SENTENCE", 400)
        for module in (sentences, words) if tight else ():
            patch.setattr(module, "LONGEST_WORD", 55)
        for stream in (sentences.stream_sentences, lines.stream_lines):
            found = list(stream(cut(text, sizes)))
            assert found == list(stream([text]))
            assert all(text[each.start : each.end] == each.text for each in found)
        assert [word.text for line in found for word in line.words] == text.split()


@seeded
@given(texts, sizes)
def test_block_borders_change_no_line(text, sizes):
    expected = io.StringIO(text, newline="").readlines()
    assert list(lines_in(cut(text, sizes), "a")) == expected
    assert len(list(lines.stream_lines(cut(text, sizes)))) == max(1, len(expected))


@seeded
@given(
    st.text(st.sampled_from("aé“€\r\n😀"), max_size=30),
    st.sampled_from([0, 9000]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]),
    sizes,
    st.booleans(),
)
def test_block_borders_change_no_character(text, indent, encoding, sizes, packed):
    text = "Plain words come first. " * 3 + " " * indent + "’s " + text
    if encoding == "cp1252":
        text = " ".join(text.replace("😀", ""))  # So that no two bytes pass for UTF-8.
    data = text.encode(encoding)
    joined = gzip.compress(data[:9]) + gzip.compress(data[9:])
    blocks = unpacked(cut(joined, sizes), "a") if packed else cut(data, sizes)
    assert "".join(decode_blocks(blocks, "a")) == text


@pytest.mark.parametrize("size", [1, 1000, 10**6])
def test_a_late_bad_byte_is_reported_with_its_line_after_the_text_before_it(size):
    good, seen = "plain\r\n" * 1500 + "“café”\n" * 3, []
    with pytest.raises(InputError, match=r"a\.txt, line 1504: byte 0xe9"):
        seen.extend(decode_blocks(cut(good.encode() + b"\xe9 ", [size]), "a.txt"))
    assert "".join(seen) == good


def test_a_blank_line_settles_a_sentence_and_a_line_end_a_line():
    def then_nothing(text):
        yield text
        pytest.fail("It waited for more.")

    assert next(sentences.stream_sentences(then_nothing("Ask Gen.\r\n\r\n"))).text == "Ask Gen."
    assert next(lines.stream_lines(then_nothing("a b\n"))).text == "a b"


def test_long_words_and_sentences_are_cut_and_nothing_is_lost():
    [sentence] = split_sentences("x" * 2500)
    assert [len(word.text) for word in sentence.words] == [1000, 1000, 500]
    assert [len(each.words) for each in split_sentences("on " * 20_005)] == [20_000, 5]
    assert [len(each.words) for each in lines.split_lines("on " * 20_005)] == [20_000, 5]
    assert [len(each.text) for each in lines.split_lines("x" * 2_000_001)] == [2_000_000, 1]


@pytest.fixture
def small_limits(monkeypatch):
    """Make a few thousand characters count as a long file."""
    for module in (files, samples):
        monkeypatch.setattr(module, "HEAD", 2000)
    for module in (sentences, lines):
        monkeypatch.setattr(module, "MOST_WORDS", 100)
    monkeypatch.setattr("figcorpus.readers.delimited.HEAD", 2000)
    monkeypatch.setattr("figcorpus.blocks.BLOCK", 1000)


LONG = "x" * 800
ROWS = {
    "a.txt": f"{LONG} ",
    "a.txt.gz": f"{LONG} ",
    "pretokenized": f"{LONG} ",
    "a.csv": f'1,"{A}\n{LONG}"\n',
    "a.jsonl": json.dumps({"text": A, "note": LONG}) + "\n",
    "a.conllu": f"1\t{LONG}" + "\t_" * 8 + "\n\n",
}


@pytest.mark.parametrize("name", ROWS)
def test_memory_does_not_grow_with_the_file(tmp_path, small_limits, name):
    def peak(count):
        data = (ROWS[name] * count).encode()
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        tracemalloc.start()
        with opened(str(tmp_path / name), ReadingOptions(warn=lambda _: None)) as file:
            for document in read_file(file):
                deque(document.split(pretokenized=name == "pretokenized"), maxlen=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Holding the longer file would take 500,000 bytes more.
    assert -peak(250) + peak(875) < 100_000


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.tsv", "a.jsonl", "a.json", "a.xlsx.gz"])
def test_rows_after_the_sample_read_like_those_in_it(tmp_path, small_limits, name):
    cells = islice(cycle([A, "", f'She said "no",\r\n\t{B}' if "xlsx" not in name else B]), 400)
    rows = [["id", "text", "n"], *([f"a{n}", text, str(n)] for n, text in enumerate(cells))]
    data = io.BytesIO()
    if "xlsx" in name:
        book = openpyxl.Workbook()
        deque(map(book.active.append, rows))
        book.save(data)
    elif "json" in name:
        records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
        listed = json.dumps(records, indent=1)
        data.write(("\n".join(map(json.dumps, records)) if "jsonl" in name else listed).encode())
    else:
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t" if "tsv" in name else ",")
        writer.writerows([*rows[:300], rows[0], *rows[300:], ["", "", ""]])
        data.write(text.getvalue().encode())
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / name).write_bytes(pack(data.getvalue()))
    found = [[each.doc, each.text, each.columns["n"]] for each in read_documents(tmp_path / name)]
    assert found == rows[1:]


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "jsonl"])
@settings(seeded, max_examples=40)
@given(cells=st.lists(texts.filter(lambda text: not SURROGATE.search(text)), max_size=4))
def test_any_text_in_a_table_reads_back(tmp_path_factory, suffix, cells):
    # Without enough plain rows, a few control characters would make it a binary file.
    rows = [[f"a{n}", text] for n, text in enumerate([A] * 20 + cells)]
    table = io.StringIO()
    if suffix == "jsonl":
        table.writelines(json.dumps({"id": key, "text": text}) + "\n" for key, text in rows)
    else:
        csv.writer(table).writerows([["id", "text"], *rows])
    path = tmp_path_factory.getbasetemp() / f"round-trip.{suffix}"
    path.write_bytes((gzip.compress if "gz" in suffix else bytes)(table.getvalue().encode()))
    assert [[each.doc, each.text] for each in read_documents(path)] == rows


def test_very_long_words_are_not_remembered():
    tracemalloc.start()
    for letter in "abcde":
        assert lemmatise_sentence([letter.upper() * 100_000], ["X"]) == [letter * 100_000]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 100_000


def last_row(path, content):
    path.write_text(content)
    *_, before, last = read_documents(path)
    return before.text, last.text, dict(last.columns)


def test_what_first_appears_after_the_sample_is_kept(tmp_path, small_limits):
    records = f'{{"text": "{A}"}}\n' * 200 + f'{{"party": "x", "text": "{B}"}}'
    assert last_row(tmp_path / "a.jsonl", records) == (A, B, {"party": "x"})
    wider = f"1;{A}\n" * 200 + f"1;{B};x"
    assert last_row(tmp_path / "a.csv", wider)[2]["column 3"] == "x"
    stray = "id\ttext\n" + f"1\t{A}\n" * 200 + '2\t"Never\n3\tagain"\n'
    assert last_row(tmp_path / "a.tsv", stray) == ('"Never', 'again"', {})


def test_a_late_bad_row_is_reported_with_its_line(tmp_path, small_limits):
    with pytest.raises(InputError, match="line 202: a cell opens with a quotation mark"):
        last_row(tmp_path / "a.csv", "id,text\n" + f"1,{A}\n" * 200 + '2,"Never\n3,lost\n')


def test_a_streamed_treebank_gives_each_sentence_with_its_note(tmp_path, small_limits):
    (tmp_path / "a.conllu").write_text("".join(f"1\tw{n}" + "\t_" * 8 + "\n\n" for n in range(200)))
    with opened(str(tmp_path / "a.conllu")) as file:
        [document] = read_file(file)
        entries = list(document.entries())
    assert [(number, each.text, note.conllu.split()[1]) for number, each, note in entries] == [
        (n, f"w{n}", f"w{n}") for n in range(200)
    ]


PACKED = gzip.compress(A.encode() * 20)
REFUSED = {
    "cut.txt.gz": (lambda: PACKED[:-5], "is cut short"),
    "altered.txt.gz": (lambda: PACKED[:-6] + b"xx" + PACKED[-4:], "is damaged"),
    "header.txt.gz": (lambda: PACKED[:6], "is cut short"),
    "garbled.txt.gz": (lambda: PACKED[:10] + b"\xff" * 20, "is damaged"),
    "appended.txt.gz": (lambda: PACKED + b"more", "is damaged"),
    "bomb.txt.gz": (lambda: gzip.compress(b"a " * 500_000) * 2000, "over 100 times its size"),
    "wide.csv": (lambda: b"id,text\n" + b"a," * 16_384 + b"a", "line 2.*16,384 columns"),
    "wide.jsonl": (
        lambda: b"".join(b'{"text": "a", "%d": 1}\n' % n for n in range(16_384)),
        "line 16384.*16,384 columns",
    ),
    "long.jsonl": (lambda: b'"a"\n"' + b"a" * 20_000_000, "line 2.*20,000,000 characters"),
    "long.conllu": (lambda: b"#\n" * 100_001, "line 100001.*100,000 lines"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    content, message = REFUSED[name]
    (tmp_path / name).write_bytes(content())
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        deque(read_documents(tmp_path / name), maxlen=0)


def test_a_bomb_is_refused_before_any_of_it_is_used():
    with pytest.raises(InputError, match="over 100 times"):
        next(unpacked(iter([REFUSED["bomb.txt.gz"][0]()]), "a"))
