"""The expected counts are those in docs/data.md, which were not made with these loaders."""

import re

import pytest

from figcorpus import InputError, datasets


def metaphors(sentences):
    return sum(sum(sentence.labels) for sentence in sentences)


def tokens(sentences):
    return sum(len(sentence.words) for sentence in sentences)


def marked(passage):
    return " ".join(passage.text[start:end] for start, end in passage.spans)


@pytest.mark.parametrize(
    ("split", "counts", "unannotated_percent"),
    [
        ("train", (6323, 116_622, 13_051), 11.6),
        ("val", (1550, 38_628, 4487), 11.4),
        ("test", (2694, 50_175, 6243), 0),
    ],
)
def test_vua(corpora, split, counts, unannotated_percent):
    whole, clean = datasets.load_vua(split, unannotated=True), datasets.load_vua(split)
    assert (len(whole), tokens(whole), metaphors(whole)) == counts
    assert all(len(s.words) == len(s.labels) == len(s.tags) for s in whole)
    assert {s.genre for s in whole} == {"academic", "conversation", "fiction", "news"}
    assert 100 - 100 * tokens(clean) / tokens(whole) == pytest.approx(unannotated_percent, abs=0.15)
    assert metaphors(whole) - metaphors(clean) <= 2  # The stretch has three stray labels.


def test_vua_characters_are_repaired_in_every_copy(corpora):
    sentences = [s for split in ("train", "val", "test") for s in datasets.load_vua(split)]
    sentences += datasets.load_vua_shared_task("train")
    words = {word for sentence in sentences for word in sentence.words}
    assert {c for word in words for c in word if not c.isascii()} == set("‘’—–…£×àáâèéêïñ\xad")
    assert {"cafés", "Ampère", "Lukács", "piñata", "1913–14"} <= words
    assert all(word.startswith("£") for word in words if "£" in word and word[0] not in "A(")


def test_vua_verbs_keep_their_own_labels(corpora):
    targets = datasets.load_vua_verbs("test")
    assert (len(targets), sum(target.metaphor for target in targets)) == (5873, 1761)
    labels = {(s.text_id, s.sentence_id): s.labels for s in datasets.load_vua("test")}
    assert sum(labels[t.text_id, t.sentence_id][t.position] != t.metaphor for t in targets) == 9


def test_the_shared_task(corpora):
    train = datasets.load_vua_shared_task("train", unannotated=True)
    test = datasets.load_vua_shared_task("test")
    assert len(train) + len(test) == 12_122 + 4080 - 13
    assert not any("M_" in word for sentence in train + test for word in sentence.words)
    ids = {(s.text_id, s.sentence_id) for s in train}
    assert ("cdb-fragment02", "424a") in ids
    assert {(s.text_id, s.sentence_id) for s in datasets.load_vua("val")} <= ids
    assert len(train) - len(datasets.load_vua_shared_task("train")) == 1484 - 766 + 1


def test_vua20(corpora):
    targets = datasets.load_vua20()
    assert (len(targets), sum(target.metaphor for target in targets)) == (22_196, 3982)
    assert len({target.text_id for target in targets}) == 27
    assert all(target.words[target.position].strip(".,") for target in targets)


def test_mohx(corpora):
    targets = datasets.load_mohx()
    assert (len(targets), sum(target.metaphor for target in targets)) == (647, 315)
    assert targets[0].words[targets[0].position] == "absorbed"


def test_trofi_in_both_labellings(corpora):
    human, cluster = datasets.load_trofi("human"), datasets.load_trofi("cluster")
    assert len(human) == len(cluster) == 3737
    assert [sum(t.metaphor for t in each) for each in (human, cluster)] == [2145, 1627]
    assert sum(a.metaphor != b.metaphor for a, b in zip(human, cluster, strict=True)) == 1044
    assert not any("RRB" in word for target in human for word in target.words)
    # The file points at these words in rows whose verb is another.
    assert not {"drove", "example", "shot", "drops"} & {t.words[t.position] for t in human}


def test_semeval(corpora):
    paper = datasets.load_semeval(task="lexsample")
    assert (len(paper), sum(passage.figurative for passage in paper)) == (2371, 1199)
    assert len({passage.idiom for passage in paper}) == 10
    splits = [
        {passage.idiom for passage in datasets.load_semeval(split, task="allwords")}
        for split in ("train", "dev", "test")
    ]
    assert sum(map(len, splits)) == len(set.union(*splits)) == 55
    assert not any("<b>" in passage.text for passage in paper)
    assert all(marked(p).lower().startswith("in the bag") for p in paper if p.idiom == "in the bag")


def test_magpie(corpora):
    whole, train, dev, test = map(datasets.load_magpie, ("all", "train", "dev", "test"))
    assert [len(each) for each in (whole, train, dev, test)] == [44_451, 35_568, 4840, 4840]
    idioms = [{passage.idiom for passage in each} for each in (whole, train, dev, test)]
    assert [len(idioms[index]) for index in (0, 2, 3)] == [1727, 137, 169]
    assert idioms[1].isdisjoint(idioms[2] | idioms[3])
    for passage in dev:
        if passage.idiom == "take stock":
            assert re.match(r"(?is)t[ao]\w+ .*stock|stock.* tak", marked(passage))
    assert sum(passage.figurative for passage in test) > len(test) / 2


def test_vnc_and_epie(corpora):
    vnc = datasets.load_vnc()
    assert (len(vnc), len({passage.idiom for passage in vnc})) == (609, 14)
    assert all(len(passage.spans) == 2 for passage in vnc)
    epie = datasets.load_epie()
    assert (len(epie), marked(epie[0])) == (3136, "keeps an eye on")


def test_a_missing_set_names_the_variable(tmp_path, monkeypatch):
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path))
    with pytest.raises(InputError, match=r"does not exist.*data get mohx.*NONLITERAL_DATA"):
        datasets.load_mohx()


def test_a_damaged_set_names_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path))
    (tmp_path / "metaphor/mohx").mkdir(parents=True)
    (tmp_path / "metaphor/mohx/MOH-X_formatted_svo_cleaned.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="mohx are not in the expected format"):
        datasets.load_mohx()


def test_an_unknown_split_lists_the_splits():
    with pytest.raises(InputError, match="train, val, test"):
        datasets.load_vua("validation")
