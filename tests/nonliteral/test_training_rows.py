"""What `nonliteral train vua magpie` learns from, checked against the corpora's own files."""

import csv
import re

import pytest

from figcorpus.datasets import IdiomPassage
from nonliteral.examples import from_row, from_words
from nonliteral.training.corpora import gather, parse_training_data


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text.replace("M_", "").lower())


def read(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def data(corpora):
    return gather(parse_training_data(["vua", "magpie"]))


@pytest.fixture(scope="module")
def trained(data):
    return {letters("".join(example.words)) for example in data.examples()}


def test_both_corpora_are_there(data):
    vua, magpie = data.train.values()
    assert len(vua) > 9000
    assert 34_000 < len(magpie) < 35_568
    assert sum(example.words.count("‘") for example in vua) > 500


def test_the_unannotated_stretch_is_left_out(corpora, data):
    # MAGPIE quotes a sentence of the stretch, with its own label for an idiom and none for words.
    trained = {letters("".join(each.words)) for each in data.examples() if each.metaphors}
    rows = read(corpora / "metaphor/vua_shared_task/vuamc_corpus_train.csv", "latin-1")
    rows = [row for row in rows if row["txt_id"] == "b1g-fragment02"]
    inside = {letters(r["sentence_txt"]) for r in rows if 766 <= int(r["sentence_id"]) <= 1484}
    before = {letters(r["sentence_txt"]) for r in rows if int(r["sentence_id"]) < 766}
    assert {text for text in inside & trained if len(text) > 20} == set()
    assert len(before & trained) > 10


def test_magpies_dev_and_test_idioms_are_left_out(corpora, data):
    folder = corpora / "idioms/magpie_typebased"
    names = {row["idiom_token"]: row["idiom"] for row in read(folder / "idiom_tokens.csv")}
    marked = "".join(
        (folder / f"{split}_marked.csv").read_text("utf-8") for split in ("dev", "test")
    )
    held_out = {name.lower() for token, name in names.items() if token in marked}
    assert len(held_out) == 137 + 169
    assert held_out.isdisjoint(use.idiom.lower() for each in data.examples() for use in each.idioms)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("metaphor/vua18/VUA_seq_formatted_test.csv", "sentence"),
        ("metaphor/vua_shared_task/vuamc_corpus_test.csv", "sentence_txt"),
        ("idioms/magpie_typebased/test_sentence.csv", "sentence_0"),
    ],
)
def test_no_test_sentence_is_trained_on(corpora, trained, name, column):
    assert {letters(row[column]) for row in read(corpora / name)} & trained == set()


def test_nothing_comes_from_semeval(corpora, trained):
    passages = [
        re.sub("</?b>", "", line.split("\t")[3])
        for path in (corpora / "idioms/semeval2013_5b").iterdir()
        for line in path.read_text("utf-8").rstrip("\n").split("\n")
    ]
    sentences = {letters(part) for text in passages for part in [text, *re.split(r" [.?!] ", text)]}
    assert len(passages) == 4350
    assert {text for text in sentences & trained if len(text) > 30} == set()


@pytest.mark.parametrize("name", ["semeval", "vua:test", "magpie:dev", "mohx"])
def test_data_for_measuring_is_refused(run, name):
    result = run("train", name, "-o", "model")
    assert result.exit_code == 2
    assert "is kept for measuring" in result.stderr


def test_labels_follow_words_into_the_products_segmentation():
    example = from_words(["Let's", "burn", "£5", "."], [False, True, False, False], list("ABCD"))
    assert example.words == ("Let", "'s", "burn", "£", "5", ".")
    assert example.metaphors == (False, False, True, None, False, None)
    assert example.tags == ("A", "A", "B", None, "C", None)


def test_a_passage_is_cut_to_its_idioms_sentence_with_hyphens_closed():
    text = "Look. An off - the - cuff remark. Bye."
    passage = IdiomPassage(text=text, idiom="x", spans=((9, 12), (21, 25)), figurative=True)
    example = from_row(passage)
    assert example.words == ("An", "off-the-cuff", "remark", ".")
    assert example.idioms[0].positions == (1,)
