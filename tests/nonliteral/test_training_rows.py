"""What the shipped models learn from, checked against the corpora's own files."""

import csv
import re
from itertools import islice

import pytest

from figcorpus.datasets import IdiomPassage
from nonliteral.datasets.examples import from_row, from_words
from nonliteral.training import prose
from nonliteral.training.corpora import gather, parse_training_data
from nonliteral.training.distillation import taught
from seq_metaphor.encoder.examples import Example


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text.replace("M_", "").lower())


def read(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def data(corpora):
    # Mining all of Wikipedia's articles takes minutes. Its rules are the same for a few.
    first = [*islice(prose.read_articles(corpora / "wikipedia"), 40)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prose, "read_articles", lambda _: first)
        return gather(parse_training_data(["vua", "magpie", "pairs", "wikipedia"]))


@pytest.fixture(scope="module")
def trained(data):
    return {letters("".join(example.words)) for example in data.examples()}


def test_all_the_data_is_there(data):
    vua, magpie, pairs, wikipedia = data.train.values()
    assert len(vua) > 9000
    assert 33_000 < len(magpie) < 35_568
    assert len(pairs) > 2500
    assert len(wikipedia) > 200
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


@pytest.fixture(scope="module")
def held_out(corpora):
    """The names of MAGPIE's dev and test idioms, and SemEval's."""
    folder = corpora / "idioms/magpie_typebased"
    names = {row["idiom_token"]: row["idiom"] for row in read(folder / "idiom_tokens.csv")}
    marked = "".join(
        (folder / f"{split}_marked.csv").read_text("utf-8") for split in ("dev", "test")
    )
    magpie = {name for token, name in names.items() if token in marked}
    semeval = {
        line.split("\t")[1]
        for path in (corpora / "idioms/semeval2013_5b").iterdir()
        for line in path.read_text("utf-8").rstrip("\n").split("\n")
    }
    assert (len(magpie), len(semeval)) == (137 + 169, 65)
    return {keywords(name) for name in magpie | semeval}


def keywords(idiom):
    return re.sub(r"\b(a|an|the|(some)?(one|body|thing)('s)?)\b|\W", "", idiom.lower())


def test_no_row_teaches_a_held_out_idiom(held_out, data):
    assert held_out.isdisjoint(keywords(u.idiom) for each in data.examples() for u in each.idioms)


def test_nor_does_a_teacher(held_out, data, analyzer, tmp_path):
    words = "At the end of the day they broke a leg , and they spilled the beans .".split()
    rows = [Example(words=tuple(words)), *(e for part in data.train.values() for e in part[:250])]
    lessons = list(taught(analyzer.encoder, rows, data.held_out, tmp_path))
    assert [use.idiom for use in lessons[0].idioms] == ["spill the beans"]
    assert sum(len(each.idioms) for each in lessons[-250:]) > 30  # Those mined from Wikipedia.
    assert held_out.isdisjoint(keywords(use.idiom) for each in lessons for use in each.idioms)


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
