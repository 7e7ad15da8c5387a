"""Files from Python: `pipe_files`, `read`, `write`, `to_rows`, `to_dict`, and notebooks."""

import csv
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import nonliteral
from nonliteral import InputError

HERE = Path(__file__).parent
JOKE = "Her joke broke the ice."
TREE = "# text = Hopes soared\n1\tHopes\thope\tNOUN\t_\t_\t2\tnsubj\t_\t_\n"
TREE += "2\tsoared\tsoar\tVERB\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture(autouse=True)
def _texts(run):
    shutil.copytree(HERE / "released_exports/texts", "texts")
    Path("texts/tree.conllu").write_text(TREE)


def test_documents_have_their_names_columns_text_and_times(analyzer):
    clip, first, empty, _, speech, _ = analyzer.pipe_files([Path("texts")])
    assert (first.source, first.doc) == (str(Path("texts/posts.csv")), "007")
    assert first.columns == {"party": "=Green", "score": "3.5"}
    assert first.text == "Prices fell by 1/2. It was a piece of cake."
    assert (empty.doc, empty.tokens) == ("8", ())
    assert speech.text == Path("texts/speech.txt").read_text(encoding="utf-8")
    assert speech.sentences == analyzer(speech.text).sentences
    assert [(s.note.start_time, s.note.end_time) for s in clip.sentences] == [(1, 4)]


def test_a_long_file_has_its_whole_text_too(analyzer, monkeypatch):
    monkeypatch.setattr("figcorpus.readers.files.HEAD", 100)
    monkeypatch.setattr("figcorpus.blocks.BLOCK", 50)
    Path("long.txt").write_text(text := f"{JOKE}\n\n" * 20)
    [document] = analyzer.pipe_files("long.txt")
    assert (document.text, len(document.idioms)) == (text, 20)


@pytest.mark.parametrize("suffix", ["txt", "jsonl", "csv", "conllu", "html"])
def test_write_gives_the_file_that_tag_gives(analyzer, run, suffix):
    assert run("tag", "texts", "-o", f"tag.{suffix}").exit_code == 0
    nonliteral.write(analyzer.pipe_files("texts"), f"python.{suffix}")
    assert Path(f"python.{suffix}").read_bytes() == Path(f"tag.{suffix}").read_bytes()


def test_the_reading_options_are_keywords(analyzer, tag):
    text = "Łódź  soared,again"
    Path("a.dat").write_bytes(f"n;a;b\nx1;One two three.;{text}\n".encode("iso-8859-2"))
    options = {"input_format": "csv", "encoding": "iso-8859-2", "text_column": 3, "id_column": "n"}
    [document] = analyzer.pipe_files("a.dat", pretokenized=True, **options)
    assert (document.doc, [t.text for t in document.tokens]) == ("x1", ["Łódź", "soared,again"])
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    assert [record["text"] for record in tag("a.dat", *flags)] == [text]


def test_a_bad_file_raises_after_the_good_ones_or_is_reported(analyzer):
    paths, found, errors = ["texts/speech.txt", "gone.txt", "texts/clip.srt"], [], []
    with pytest.raises(InputError, match=r"gone\.txt does not exist"):
        found.extend(document.doc for document in analyzer.pipe_files(paths))
    assert found == ["speech.txt"]
    documents = analyzer.pipe_files(paths, on_error=errors.append)
    assert ([each.doc for each in documents], len(errors)) == (["speech.txt", "clip.srt"], 1)


def test_a_guess_is_a_warning(analyzer):
    Path("a.csv").write_text("id,text\n")
    with pytest.warns(UserWarning, match=r"a\.csv has no rows"):
        list(analyzer.pipe_files("a.csv"))


def test_rows_have_the_columns_and_values_of_the_csv(analyzer, run):
    run("tag", "texts", "-o", "out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        expected = [{k: v.lstrip("'") for k, v in row.items()} for row in csv.DictReader(file)]
    rows = nonliteral.to_rows(analyzer.pipe_files("texts"))
    assert [list(row) for row in rows] == [list(row) for row in expected]
    assert [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows] == expected
    assert (rows[0]["start_time"], rows[0]["party"], rows[0]["metaphor"]) == (1.0, None, 0)


def test_strings_are_numbered_like_rows(analyzer):
    nonliteral.write([*analyzer.pipe(["Yes.", None]), analyzer("No. No.")], "out.jsonl")
    assert [(d.doc, d.text) for d in nonliteral.read("out.jsonl")] == [
        ("1", "Yes."),
        ("2", ""),
        ("3", "No. No."),
    ]


def test_a_dict_is_plain_json_with_the_keys_of_json_lines(analyzer, tag):
    found = next(analyzer.pipe_files("texts/posts.csv")).to_dict()
    assert json.loads(json.dumps(found)) == found
    shared = {key: found[key] for key in ("source", "doc", "columns")}
    assert [shared | each for each in found["sentences"]] == tag("texts/posts.csv")[:2]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "conllu"])
def test_corrections_keep_what_was_checked_and_changed_in_any_format(suffix):
    nonliteral.write(nonliteral.read(HERE / "corrections_format_1.jsonl"), f"out.{suffix}")
    documents = nonliteral.read(f"out.{suffix}")
    assert [[s.note.checked for s in d.sentences] for d in documents] == [[True, True], [False]]
    assert [(t.start, t.metaphor) for t in documents[0].tokens if t.corrected] == [(6, True)]
    for document in documents:
        assert all(document.text[t.start : t.end] == t.text for t in document.tokens)


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "conllu"])
def test_labels_that_are_given_afresh_are_not_checked(run, suffix):
    nonliteral.write(nonliteral.read(HERE / "corrections_format_1.jsonl"), f"mine.{suffix}")
    assert re.search("checked", Path(f"mine.{suffix}").read_text(encoding="utf-8"))
    result = run("tag", f"mine.{suffix}", "--format", suffix)
    assert (result.exit_code, re.search("(?i)checked|corrected", result.stdout)) == (0, None)


def test_a_part_of_a_document_keeps_its_numbers_and_a_treebank_its_tree(analyzer):
    [speech, tree] = analyzer.pipe_files(["texts/speech.txt", "texts/tree.conllu"])
    nonliteral.write([replace(speech, sentences=speech.sentences[1:]), tree], "out.conllu")
    assert nonliteral.read("out.conllu")[0].sentences[0].number == 1
    assert "\t2\tnsubj\t_\tMetaphor=" in Path("out.conllu").read_text(encoding="utf-8")
    [sentence] = tree.sentences
    shorter = replace(sentence, tokens=sentence.tokens[1:])
    nonliteral.write(replace(tree, sentences=(shorter,)), "out.conllu")
    assert nonliteral.read("out.conllu")[0].tokens == sentence.tokens[1:]


def test_offsets_hold_in_a_file_made_by_hand_and_wild_ones_are_refused():
    lines = [
        {"text": word, "tokens": [{"text": word, "metaphor": True}]} for word in ("Up", "Down")
    ]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert [document.text for document in nonliteral.read("a.jsonl")] == ["Up", "Down"]
    Path("a.jsonl").write_text(json.dumps(lines[0] | {"start": 10**12}))
    with pytest.raises(InputError, match=r"a\.jsonl.*starts at 1,000,000,000,000"):
        nonliteral.read("a.jsonl")


def test_half_a_surrogate_pair_survives_json_lines(analyzer):
    nonliteral.write(analyzer("Cut \ud83d off"), "out.jsonl")
    assert nonliteral.read("out.jsonl")[0].text == "Cut \ud83d off"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("texts/posts.csv", {}, "is also an input"),
        ("out.pdf", {}, r"\.pdf is not an output format\. Use \.txt, .* or \.html"),
        ("out.txt", {"output_format": "pdf"}, 'There is no format "pdf"'),
        ("gone/out.csv", {}, "cannot be written"),
    ],
)
def test_a_bad_place_to_write_is_explained_and_nothing_is_lost(analyzer, name, options, message):
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    with pytest.raises(InputError, match=message):
        nonliteral.write(analyzer.pipe_files("texts"), name, **options)
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_what_is_not_labelled_is_explained():
    with pytest.raises(InputError, match=r"posts\.csv holds no labels"):
        nonliteral.read("texts/posts.csv")
    with pytest.raises(TypeError, match="Expected a Document, but got str"):
        nonliteral.write([JOKE], "out.csv")
    with pytest.raises(InputError, match="no documents"):
        nonliteral.write([], "out.html")


def test_parquet_that_is_damaged_or_has_no_labels_is_explained(run):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(pa.table({"text": [JOKE]}), "texts.parquet")
    Path("cut.parquet").write_bytes(Path("texts.parquet").read_bytes()[:-20])
    result = run("tag", "texts.parquet", "cut.parquet")
    assert "texts.parquet holds no labels. To tag its texts, save it as .csv" in result.stderr
    assert "cut.parquet is not a whole Parquet file" in result.stderr


def test_a_notebook_shows_the_marks_and_text_stays_text():
    *_, speech = nonliteral.read(HERE / "released_exports/tagged.jsonl")
    page = ElementTree.fromstring(speech._repr_html_())
    assert [mark.text for mark in page.iter("mark")] == ["soared", "broke", "ice", "keep", "on"]
    underlined = ["".join(span.itertext()) for span in page.iter("span")]
    assert underlined == ["broke the ice", "keep an eye on the ball"]
    assert "on the ball literal" in ["".join(line.itertext()) for line in page]

    text = '<img src="x" onerror="alert(1)"> broke the <b>ice</b> &amp; soared'
    analyzer = nonliteral.load(threshold=0, idioms={"broke the": "<i>a</i>"})
    page = ElementTree.fromstring(analyzer(text)._repr_html_())
    assert {element.tag for element in page.iter()} <= {"div", "span", "mark", "b"}
    assert "".join(page[0].itertext()) == text


def test_a_corrected_export_is_not_replaced_by_fresh_labels_but_may_be_saved_again(analyzer):
    shutil.copy(HERE / "corrections_format_1.jsonl", "mine.jsonl")
    before = nonliteral.read("mine.jsonl")
    with pytest.raises(InputError, match=r"mine\.jsonl is also an input"):
        nonliteral.write(list(analyzer.pipe_files("mine.jsonl")), "mine.jsonl")
    nonliteral.write(nonliteral.read("mine.jsonl"), "mine.jsonl")
    assert nonliteral.read("mine.jsonl") == before


def test_numpys_strings_are_written_as_strings(analyzer):
    nonliteral.write(analyzer.pipe_words([list(numpy.array(["Hopes", "faded"]))]), "out.jsonl")
    assert [token.text for token in nonliteral.read("out.jsonl")[0].tokens] == ["Hopes", "faded"]


def test_an_idiom_may_have_an_empty_name():
    use = {"idiom": "", "start": 9, "end": 22, "figurative": True}
    Path("a.jsonl").write_text(json.dumps({"text": JOKE, "idioms": [use]}))
    [document] = nonliteral.read("a.jsonl")
    assert (document.idioms[0].idiom, document.idioms[0].text) == ("", "broke the ice")
    nonliteral.write(document, "a.html")


def test_a_coders_own_column_of_corrections_is_carried():
    Path("a.csv").write_text("sentence,word,metaphor,Metaphor corrected\n0,Up,1,by Anna\n")
    assert nonliteral.read("a.csv")[0].columns == {"Metaphor corrected": "by Anna"}
