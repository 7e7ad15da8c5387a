import csv
import io
import random
import re
from dataclasses import replace
from pathlib import Path

import conllu
import openpyxl
import pytest

import nonliteral
from figcorpus import InputError, split_sentences
from figcorpus.documents import SentenceNote
from nonliteral import IdiomUse, Sentence, Token
from nonliteral.datasets.labelled import read_labelled
from nonliteral.formats import FORMATS, format_for
from nonliteral.formats.reading import is_export, read_export
from nonliteral.formats.tables import excel
from nonliteral.formats.tables.cells import guarded, unguarded
from nonliteral.formats.writing import WritingOptions, write_chunks
from nonliteral.records.record import Record

CORRECTIONS = Path(__file__).with_name("corrections_format_1.jsonl")
METAPHORS = {"faded", "soared", "eye"}
IDIOMS = {"keep a keen eye on the ball": True, "keen eye": False, "broke the ice": True}
COLUMNS = {"party": '=Green, "new"', "score": "3.5", "year": "1961"}
TEXTS = [
    ("007", "Hopes faded in 1/2 a day, true. She broke the ice; we keep a keen eye on the ball."),
    ("1-2", "=1+1 café prices soared 🔥 by 007 'til [[null]] was null"),
    ("1-2", "<r>Hopes faded</r>"),
]


def labelled():
    """Sentences labelled by rule. Two documents share an id, and two idioms share words."""
    for doc, text in TEXTS:
        for number, each in enumerate(split_sentences(text)):
            tokens = tuple(
                Token(
                    text=word.text,
                    start=word.start,
                    end=word.end,
                    lemma=word.text.lower(),
                    pos="X",
                    metaphor=word.text in METAPHORS,
                    score=0.25,
                )
                for word in each.words
            )
            found = [(text.index(name), name) for name in IDIOMS if name in each.text]
            idioms = tuple(
                IdiomUse(
                    idiom=name,
                    text=name,
                    start=start,
                    end=start + len(name),
                    figurative=IDIOMS[name],
                    score=0.75,
                    gloss="a_b, 5% = c|d",
                )
                for start, name in sorted(found)
            )
            place = {"text": each.text, "start": each.start, "end": each.end}
            yield Record(
                sentence=Sentence(**place, tokens=tokens, idioms=idioms),
                source="in/posts.csv",
                doc=doc,
                number=number,
                columns=COLUMNS,
                note=SentenceNote() if number else SentenceNote(start_time=1.5, end_time=2.0),
            )


def export(path, tagged=None):
    write_chunks([tagged or labelled()], path, FORMATS[format_for(path, FORMATS)], WritingOptions())
    return str(path)


def rows_of(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


def save(path, rows, *, encoding="utf-8", delimiter=","):
    with open(path, "w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def everything(tagged):
    return [(r.source, r.doc, r.columns, r.number, r.note.times, r.sentence) for r in tagged]


def labels(tagged):
    return [
        (
            record.doc,
            [(token.start, token.end, token.metaphor) for token in record.sentence.tokens],
            [(use.idiom, use.start, use.end, use.figurative) for use in record.sentence.idioms],
        )
        for record in tagged
    ]


@pytest.fixture
def rows(tmp_path):
    return rows_of(export(tmp_path / "out.csv"))


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "conllu"])
def test_an_export_reads_back_the_same(tmp_path, suffix):
    path = export(tmp_path / f"out.{suffix}")
    assert is_export(path)
    tagged = list(read_export(path))
    assert everything(tagged) == everything(labelled())
    assert len(nonliteral.read(path)) == len(TEXTS)
    file = read_labelled(path)
    assert [sentence.text_id for sentence in file.sentences] == ["007", "007", "1-2", "1-2"]
    assert file.sentences[0].labels[:3] == (False, True, False)
    assert {passage.idiom: passage.figurative for passage in file.passages} == IDIOMS


def test_the_csv_is_as_excel_needs_it(tmp_path, rows):
    assert (
        (tmp_path / "out.csv")
        .read_bytes()
        .startswith(
            b"\xef\xbb\xbfdocument,sentence,start,end,word,lemma,pos,metaphor,score,idiom,figurative,"
            b"context,"
        )
    )
    words = "Hopes faded in '1/2 a day , 'true .".split()
    assert [(row["word"], row["metaphor"]) for row in rows[:9]] == [
        *zip(words, "010000000", strict=True)
    ]
    assert rows[1]["context"] == "Hopes [[faded]] in 1/2 a day, true."
    assert [rows[0][key] for key in ("document", "input_score", "year")] == ["'007", "'3.5", "1961"]
    assert not [cell for row in rows for cell in row.values() if re.match("[-=+@].", cell)]


@pytest.mark.parametrize(
    "text",
    [
        *"=A1 == +1 -x --x @x 007 1e5 2E-3 3.5 1,000 50% $5 (5) 1/2 3-Mar SEPT2 TRUE '7".split(),
        *("#N/A", "#NAME?", "- yes", " =1", "\tx", "May 2021", "9 pm", "2020-01-01T09:00"),
    ],
)
def test_what_a_spreadsheet_would_convert_is_guarded(text):
    assert guarded(text) == f"'{text}"
    assert unguarded(f"'{text}") == text


@pytest.mark.parametrize(
    "text", ["", *"'s ' May 1990s e a=b ... - -- + = @ #metoo A1 p45 e10 4a 50p".split()]
)
def test_other_text_is_left_alone(text):
    assert guarded(text) == unguarded(text) == text


def test_excel_stores_text_as_text_and_runs_on_to_more_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "MOST_SHEET_ROWS", 30)
    path = export(tmp_path / "out.xlsx")
    sheets = [list(sheet.iter_rows(min_row=2)) for sheet in openpyxl.load_workbook(path)]
    assert len(sheets[0]) == 29
    cells = [row for sheet in sheets for row in sheet]
    assert [row[4].value for row in cells] == [
        t.text for r in labelled() for t in r.sentence.tokens
    ]
    assert {row[column].data_type for row in cells for column in (0, 4, 5, 11)} == {"s"}
    assert [row[7].value for row in cells[:2]] == [0, 1]
    assert labels(read_export(path)) == labels(labelled())


def test_a_cell_too_long_for_excel_is_refused_and_not_cut(tmp_path):
    record = replace(next(labelled()), doc="7", columns={"b": "c" * 40_000})
    with pytest.raises(InputError, match=r"Document 7 has a cell of 40,000 characters.*\.csv"):
        export(tmp_path / "out.xlsx", [record])
    assert list(tmp_path.iterdir()) == []


def test_another_library_reads_the_conllu(tmp_path):
    sentences = conllu.parse(Path(export(tmp_path / "out.conllu")).read_text(encoding="utf-8"))
    assert sentences[0].metadata["text"] == "Hopes faded in 1/2 a day, true."
    assert [word["misc"]["Metaphor"] for word in sentences[0][:3]] == ["No", "Yes", "No"]
    assert sentences[1][1]["misc"]["IdiomName"] == "broke_the_ice"
    assert sentences[1][1]["misc"]["IdiomSpan"] == "2-4"


@pytest.mark.parametrize(
    ("name", "encoding", "delimiter", "yes", "no"),
    [
        ("a.csv", "utf-8-sig", ",", "yes", "No"),
        ("a.csv", "cp1252", ";", "WAHR", "FALSCH"),
        ("a.txt", "utf-16", "\t", " X", ""),
        ("a.xlsx", None, None, True, None),
    ],
)
def test_labels_survive_editing_sorting_and_saving(
    tmp_path, rows, name, encoding, delimiter, yes, no
):
    for row in rows:
        row["metaphor"] = yes if row["metaphor"] == "1" else no
        row["score"] = row["score"].replace(".", ",")
        row["word"] = {"'1/2": "01-Feb", "'007": "7", "'true": "TRUE"}.get(row["word"], row["word"])
        row["my remark"] = "sure" if row["metaphor"] == yes else ""
    random.Random(0).shuffle(rows)
    if encoding:
        save(tmp_path / name, rows, encoding=encoding, delimiter=delimiter)
    else:
        book = openpyxl.Workbook()
        for cells in [["Coded by Ann"], [*rows[0]], *([*row.values()] for row in rows)]:
            book.active.append(cells)
        book.save(tmp_path / name)
    tagged = list(read_export(str(tmp_path / name)))
    assert labels(tagged) == labels(labelled())
    assert (tagged[0].columns, tagged[0].sentence) == (COLUMNS, next(labelled()).sentence)


def test_filtered_rows_keep_their_sentence_and_label_only_themselves(tmp_path, rows):
    kept = [row for row in rows if row["document"] == "'007" and row["word"] in ("faded", "day")]
    file = read_labelled(save(tmp_path / "a.csv", kept))
    assert file.sentences == []
    assert [(" ".join(t.words), t.position, t.metaphor) for t in file.targets] == [
        ("Hopes faded in 1/2 a day , true .", 1, True),
        ("Hopes faded in 1/2 a day , true .", 5, False),
    ]


def test_a_sentence_without_its_punctuation_rows_is_still_whole(tmp_path, rows):
    path = save(tmp_path / "a.csv", [row for row in rows[:9] if row["word"] not in ",."])
    [sentence] = read_labelled(path).sentences
    assert " ".join(sentence.words) == "Hopes faded in 1/2 a day , true ."


def test_idioms_can_be_added_and_removed(tmp_path, rows):
    for row in rows:
        row["idiom"] = ""
    for row in rows[4:6]:
        row["idiom"] = "a day"
    rows[4]["figurative"] = "x"
    [passage] = read_labelled(save(tmp_path / "a.csv", rows)).passages
    assert (passage.idiom, passage.spans, passage.figurative) == ("a day", ((19, 24),), True)


def test_a_table_made_by_hand_needs_three_columns(tmp_path):
    (tmp_path / "a.csv").write_text("Sentence,Word,Metaphor\ns1,Hopes,\ns1,faded,x\ns2,Yes,\n")
    sentences = read_labelled(str(tmp_path / "a.csv")).sentences
    assert [(s.words, s.labels) for s in sentences] == [
        (("Hopes", "faded"), (False, True)),
        (("Yes",), (False,)),
    ]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda rows: rows[1].update(metaphor="maybe"), 'row 3: metaphor is "maybe". Write 1'),
        (lambda rows: rows[1].update(start="six"), 'row 3: start is "six"'),
        (lambda rows: rows[8].update(start="9" * 12, end=""), "row 10: start is 9+, far from"),
        (lambda rows: rows[1].update(word="", end=""), "row 3: word is empty. Restore it"),
        (lambda rows: rows.insert(1, rows[0]), 'row 3: the word "Hopes" is in the table twice'),
        (lambda rows: rows[11].update(figurative="0"), 'row 12: some words of "broke the ice"'),
        (lambda rows: [row.pop("metaphor") for row in rows], 'has no column "metaphor"'),
    ],
)
def test_a_spoilt_table_is_explained(tmp_path, rows, edit, message):
    edit(rows)
    with pytest.raises(InputError, match=rf"a\.csv.*{message}"):
        read_labelled(save(tmp_path / "a.csv", rows))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"tokens": [{"text": "", "metaphor": true}]}', """a token's "text" is empty"""),
        (
            '{"start": -1, "tokens": [{"text": "a", "metaphor": true}]}',
            r"Expected `int` >= 0 - at `\$.start`",
        ),
    ],
)
def test_a_spoilt_record_is_explained(tmp_path, record, message):
    (tmp_path / "a.jsonl").write_text(record)
    with pytest.raises(InputError, match=rf"a\.jsonl, line 1: {message}"):
        read_labelled(str(tmp_path / "a.jsonl"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,text\n1,Hopes faded\n"),
        ("a.csv", "sentence,word,metaphor\nHopes faded,faded,1\n"),
        ("a.jsonl", '{"text": "Hopes faded", "tokens": ["Hopes", "faded"]}'),
        ("a.conllu", "1\tHi" + "\t_" * 8),
        ("a.xlsx", "damaged"),
    ],
)
def test_texts_to_tag_are_no_exports(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert not is_export(str(tmp_path / name))


def test_a_workbook_of_texts_is_refused_as_labels(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Hopes faded"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=r"a\.xlsx holds no labels"):
        read_labelled(str(tmp_path / "a.xlsx"))


def test_corrections_of_version_1_say_what_was_checked():
    file = read_labelled(str(CORRECTIONS))
    assert ([each.text_id for each in file.sentences], file.unchecked) == (["007", "007"], 1)
    assert file.sentences[0].labels == (False, True, False)
    assert file.passages[0].figurative is False
    tokens = next(read_export(str(CORRECTIONS))).sentence.tokens
    assert [token.start for token in tokens if token.corrected] == [6]


def test_newer_corrections_are_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text(re.sub('version": 1', 'version": 2', CORRECTIONS.read_text()))
    with pytest.raises(InputError, match=r"line 1: .*version 2.*Upgrade nonliteral"):
        read_labelled(str(tmp_path / "a.jsonl"))
