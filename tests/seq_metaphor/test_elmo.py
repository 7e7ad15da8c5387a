import json
import shutil

import h5py
import numpy as np
import pytest

from figcorpus import InputError
from seq_metaphor.channels import Elmo


@pytest.fixture
def files(corpora):
    return corpora / "elmo"


@pytest.fixture
def elmo(files):
    return Elmo(files / "options.json", files / "lm_weights.hdf5")


def test_the_top_layer_matches_allennlp(files, elmo):
    # The reference carries its state along each stream, so only first sentences start from zero.
    sentences = [stream[0].split() for stream in json.loads((files / "sentences.json").read_text())]
    assert len(sentences) == 3
    for number, layers in enumerate(elmo.layers(sentences)):
        with h5py.File(files / f"lm_embeddings_{number}.hdf5") as file:
            expected = np.hstack(file["0"][...])
        np.testing.assert_allclose(layers[2], expected, atol=1e-4)


def test_the_token_encoder_matches_allennlp(files, elmo):
    words = (files / "vocab_test.txt").read_text(encoding="utf-8").strip().split("\n")
    with h5py.File(files / "elmo_token_embeddings.hdf5") as file:
        expected = file["embedding"][...]
    # AllenNLP reads these two as the marks for a sentence's ends. Here they are a user's words.
    ordinary = [word not in ("<S>", "</S>") for word in words]
    [layers] = elmo.layers([words])
    np.testing.assert_allclose(layers[0][ordinary], np.tile(expected, 2)[ordinary], atol=1e-4)


def test_the_default_is_the_first_lstm_layer_and_layer_picks_another(elmo):
    words = ["Hopes", "faded", "fast"]
    [layers] = elmo.layers([words])
    assert layers.shape == (3, 3, 32)
    np.testing.assert_allclose(elmo.embed([words])[0], layers[1], atol=1e-6)
    for layer, expected in [(0, layers[0]), (2, layers[2]), ("mean", layers.sum(axis=0) / 3)]:
        np.testing.assert_allclose(
            elmo.set_params(layer=layer).embed([words])[0], expected, atol=1e-6
        )
    with pytest.raises(InputError, match="no layer 3"):
        elmo.set_params(layer=3).embed([words])


def test_a_word_counts_as_its_first_48_bytes(elmo):
    [layers] = elmo.layers([["é" * 24, "é" * 24 + "x", "é" * 23]])
    np.testing.assert_allclose(layers[0, 0], layers[0, 1], atol=1e-6)
    assert not np.allclose(layers[0, 0], layers[0, 2])


def test_wrong_files_are_named(files, tmp_path):
    options, weights = files / "options.json", tmp_path / "cut.hdf5"
    weights.write_bytes((files / "lm_weights.hdf5").read_bytes()[:100_000])
    with pytest.raises(InputError, match=r"cut\.hdf5 is not a whole ELMo"):
        Elmo(options, weights).embed([["a"]])
    with pytest.raises(InputError, match=r"absent\.hdf5"):
        Elmo(options, tmp_path / "absent.hdf5").embed([["a"]])
    shutil.copy(files / "sentences.json", tmp_path)
    with pytest.raises(InputError, match=r"sentences\.json is not an ELMo options file"):
        Elmo(tmp_path / "sentences.json", weights).embed([["a"]])
