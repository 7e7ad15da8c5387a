import bz2

import numpy as np
import pytest
from gensim.models.doc2vec import Doc2Vec, TaggedDocument

from figcorpus import InputError
from idiom_fusion import DistributionalVoter, Doc2VecModel, analyzability, train_doc2vec
from idiom_fusion.doc2vec.articles import read_articles

PAGE = "<page><title>T</title><ns>{}</ns><id>1</id><revision><text>{}</text></revision></page>"
DUMP = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
    + PAGE.format(0, "{{Infobox|x=1}}Ships break [[sea ice|ice]].&lt;ref&gt;Source&lt;/ref&gt;")
    + PAGE.format(0, "#REDIRECT [[Ice]]")
    + PAGE.format(1, "A talk page.")
    + PAGE.format(0, "Guests tell jokes.")
    + "</mediawiki>"
)
FILES = {
    "dump.xml.bz2": bz2.compress(DUMP.encode()),
    "dump.xml": DUMP.encode(),
    "wiki_00": b"<doc id=1>\nShips break\n\nice.\n</doc>\n<doc id=2>\nGuests tell jokes.\n</doc>",
    "plain.txt": b"Ships break\r\nice.\r\n\r\nGuests tell jokes.",
    "unicode.txt": "Ships break ice.\n\nGuests tell jokes.".encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_source_gives_the_same_documents(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    (tmp_path / ".hidden").write_text("Not this.")
    found = [" ".join(article.split()) for article in read_articles(tmp_path)]
    assert found == ["Ships break ice.", "Guests tell jokes."]


def test_a_dump_trains_the_papers_200_dimensions(tmp_path):
    (tmp_path / "dump.xml.bz2").write_bytes(FILES["dump.xml.bz2"])
    model = train_doc2vec(tmp_path / "dump.xml.bz2", min_count=1, epochs=1)
    assert sorted(model.vocabulary) == ["break", "guest", "ice", "joke", "ship", "tell"]
    assert model.infer(["ships"]).shape == (1, 200)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.xml.bz2", FILES["dump.xml.bz2"][:-20], "cannot be read to its end"),
        ("paper.pdf", b"%PDF-1.7", "is a PDF file"),
        ("short.txt", b"Too little.", "no word that occurs 5 times"),
        ("empty.txt", b"", "no word that occurs 5 times"),
        ("gone.txt", None, "does not exist"),
    ],
)
def test_a_bad_source_is_named(name, content, message, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        train_doc2vec(tmp_path / name)


def test_inference_agrees_with_gensims():
    texts = ["ship pond snow lake " * 10, "joke guest host smile " * 10]
    documents = [TaggedDocument(texts[tag % 2].split(), [tag]) for tag in range(60)]
    gensim = Doc2Vec(documents, dm=0, vector_size=16, sample=0.02, epochs=10, workers=1)
    counts = gensim.wv.expandos["count"]
    ours = Doc2VecModel(
        vocabulary=gensim.wv.index_to_key,
        counts=counts,
        output_weights=gensim.syn1neg,
        word_vectors=None,
        sample=0.02,
    )
    for text in texts:
        assert analyzability(ours.infer([text]), [gensim.infer_vector(text.split())]) > 0.95
    thinning = [model.wv.expandos["sample_int"] for model in (ours._gensim, gensim)]
    np.testing.assert_allclose(*thinning, rtol=1e-6)


def test_a_vector_depends_on_its_text_alone(doc2vec, train, tmp_path):
    doc2vec.save(tmp_path / "model")
    texts = ["ship on the lake", "a joke at the party", "zebras only"]
    found = Doc2VecModel.load(tmp_path / "model").infer(texts[::-1])[::-1]
    np.testing.assert_array_equal(found, doc2vec.infer(texts))
    assert [bool(row.any()) for row in found] == [True, True, False]
    assert DistributionalVoter(tmp_path / "model").fit(*train).predict(["ship [x]"]) == [False]
