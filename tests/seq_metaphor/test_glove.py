import gzip
import pickle
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors

from figcorpus import InputError
from seq_metaphor.channels import Glove, _vector_store, glove

TEXT = "the 0.5 -1 2\n. . . 1 1 1\n1 7 8 9\ncaf\u00e9 3 2 1e-2\nThe 4 4 4\nit's 6 6 6\nthe 9 9 9\n"
WORDS = ["the", ". . .", "1", "caf\u00e9", "The", "THE", "it\u2019s", "absent"]
EXPECTED = [
    [0.5, -1, 2],
    [1, 1, 1],
    [7, 8, 9],
    [3, 2, 0.01],
    [4] * 3,
    [0.5, -1, 2],
    [6] * 3,
    [0] * 3,
]


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", " \r\n").encode("utf-8-sig") + b"\r\n",
        ("7 3\n" + TEXT.replace("The ", "The  ")).encode(),
        gzip.compress(TEXT.encode()),
    ],
    ids=["plain", "windows", "word2vec", "gzip"],
)
def test_files_give_their_vectors(tmp_path, data):
    (tmp_path / "vectors").write_bytes(data)
    np.testing.assert_allclose(Glove(tmp_path / "vectors").embed([WORDS])[0], EXPECTED)


def test_a_zip_with_several_files_needs_a_member(tmp_path):
    path = zipped(tmp_path / "glove.zip", small="the 1\n", large=TEXT)
    np.testing.assert_allclose(Glove(path, member="large").vectors(WORDS), EXPECTED)
    with pytest.raises(InputError, match="holds small, large"):
        Glove(path).vectors(WORDS)


@pytest.mark.parametrize("name", ["glove.840B.300d.zip", "glove.6B.100d.sample.txt.gz"])
def test_the_published_files_match_gensim(corpora, tmp_path, name):
    path = corpora / "glove" / name
    if name.endswith(".zip"):
        with zipfile.ZipFile(path) as archive:
            text = archive.extract(archive.namelist()[0], tmp_path)
    else:
        text = path
    expected = KeyedVectors.load_word2vec_format(text, no_header=True)
    np.testing.assert_array_equal(Glove(path).vectors(expected.index_to_key), expected.vectors)


def test_gensim_vectors_work_in_memory_and_as_a_binary_file(tmp_path):
    vectors = KeyedVectors(2)
    vectors.add_vectors(["tide", "na\u00efve"], np.array([[1, 2], [10, 32]], np.float32))
    vectors.save_word2vec_format(str(tmp_path / "w.bin"), binary=True)
    archive = zipped(tmp_path / "w.zip", **{"model.bin": (tmp_path / "w.bin").read_bytes()})
    for source in (vectors, tmp_path / "w.bin", archive):
        found = Glove(source).vectors(["Tide", "na\u00efve", "ebb"])
        np.testing.assert_array_equal(found, [[1, 2], [10, 32], [0, 0]])


def test_fasttext_gives_only_the_vectors_that_a_saved_model_can_hold():
    model = FastText([["tide", "ebb"]], vector_size=2, min_count=1, bucket=8, workers=1)
    np.testing.assert_array_equal(
        Glove(model).vectors(["tide", "tides"]), [model.wv["tide"], [0, 0]]
    )


def test_a_file_is_converted_once_and_again_when_it_changes(tmp_path, monkeypatch):
    path = tmp_path / "vectors.txt"
    path.write_text("the 1 2\n")
    Glove(path).vectors(["the"])
    glove._shared_store.cache_clear()  # As in a new process.
    with monkeypatch.context() as patch:
        patch.setattr(_vector_store, "read_vectors", None)
        assert Glove(path).vectors(["the"]).tolist() == [[1, 2]]
    path.write_text("the 3 4 5\n")
    assert Glove(path).vectors(["the"]).tolist() == [[3, 4, 5]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"the 1 2\nof 1\n", "line 2: not a word and 2 numbers"),
        (b"the 1 2\nof 1 nan\n", "line 2"),
        (b"<html>Not found</html>", "line 1"),
        (b"", "holds no vectors"),
        (b"3 2\nthe 1 2\n", "ends 2 words early"),
        (gzip.compress(TEXT.encode())[:-12], "cut short"),
        (b"PK\x03\x04 and no more", "cut short"),
        (pickle.dumps({"the": [1.0]}), "is a pickle"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, data, message):
    (tmp_path / "bad.txt").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        Glove(tmp_path / "bad.txt").vectors(["the"])
