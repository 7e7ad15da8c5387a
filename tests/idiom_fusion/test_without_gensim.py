"""gensim has no wheel for Python 3.14. These tests pass whether or not it is installed."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import idiom_fusion as fusion
from figcorpus import InputError
from idiom_fusion.doc2vec.articles import read_articles

MESSAGE = r"need gensim.*Python 3\.11 to 3\.13.*pip install gensim.*leave that voter out"


@pytest.fixture(autouse=True)
def _block_gensim(monkeypatch):
    for name in ["gensim", *(name for name in sys.modules if name.startswith("gensim."))]:
        monkeypatch.setitem(sys.modules, name, None)


@pytest.fixture
def vectors():
    """A doc2vec model in which the idiom's words point the same way as "ship" and "pond"."""
    return fusion.Doc2VecModel(
        vocabulary=["break", "ice", "ship", "pond", "joke", "guest"],
        counts=np.ones(6, np.int64),
        output_weights=np.ones((6, 2), np.float32),
        word_vectors=np.array([[1, 0], [1, 0], [1, 0.1], [1, -0.1], [0, 1], [0, 1]], np.float32),
        sample=0,
    )


def test_every_public_name_can_be_imported():
    code = "import sys; sys.modules['gensim'] = None; from idiom_fusion import *"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_other_voters_are_fitted_saved_and_loaded(train, unseen, encoder, tmp_path):
    voters = [fusion.LexicalVoter(), fusion.TopicalVoter(), fusion.ContextualVoter(encoder)]
    fusion.PerIdiom(fusion.LateFusion(voters), random_state=0).fit(*train).save(tmp_path)
    assert fusion.PerIdiom.load(tmp_path, encoder=encoder).score(*unseen) == 1


def test_saved_word_vectors_still_serve_a_baseline(vectors, tmp_path):
    vectors.save(tmp_path)
    usages = ["A guest's joke [broke the ice].", "The ship [broke the ice] on the pond."]
    assert fusion.SporlederLi(tmp_path).fit(usages).predict(usages).tolist() == [True, False]


@pytest.mark.parametrize("name", ["DistributionalVoter", "LateFusion", "EarlyFusion", "PerIdiom"])
def test_fitting_stops_before_any_other_voter_is_fitted(name, train, monkeypatch):
    for voter in (fusion.LexicalVoter, fusion.TopicalVoter):
        monkeypatch.setattr(voter, "fit", lambda *_: pytest.fail("Another voter was fitted."))
    with pytest.raises(InputError, match=MESSAGE):
        getattr(fusion, name)().fit(*train)


def test_a_folder_with_the_voter_is_refused_on_loading():
    with pytest.raises(InputError, match=MESSAGE):
        fusion.PerIdiom.load(Path(__file__).with_name("format_1"))


def test_doc2vec_stops_before_it_reads_its_source(tmp_path):
    with pytest.raises(InputError, match=MESSAGE):
        fusion.train_doc2vec(tmp_path / "missing.txt")


def test_of_the_sources_of_articles_only_a_dump_is_refused(tmp_path):
    (tmp_path / "wiki_00").write_bytes(b"<doc id=1>\nShips break ice.\n</doc>")
    assert list(read_articles(tmp_path)) == ["Ships break ice.\n"]
    (tmp_path / "dump.xml").write_bytes(b"<mediawiki></mediawiki>")
    with pytest.raises(InputError, match=MESSAGE):
        list(read_articles(tmp_path))


def test_inference_is_refused(vectors):
    with pytest.raises(InputError, match=MESSAGE):
        vectors.infer(["ship"])
