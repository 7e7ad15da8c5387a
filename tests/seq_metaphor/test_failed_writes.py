"""A write that fails leaves what was there, and no draft."""

import numpy as np
import pytest
import torch

from figcorpus import InputError
from seq_metaphor import GEBTagger
from seq_metaphor.channels import Elmo, Glove
from seq_metaphor.channels.cache import FeatureCache
from seq_metaphor.tagging.checkpoints import Progress, save_checkpoint


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def checkpoint(folder, _):
    network = torch.nn.Linear(2, 2)
    save_checkpoint(folder / "run", network, torch.optim.SGD(network.parameters()), Progress())


def tagger(folder, word):
    model = GEBTagger([Glove({word: np.ones(4)})], pos=False, epochs=1, device="cpu")
    model.fit([[word, "b"]] * 2, [[0, 1]] * 2).save(folder / "model")


def converted_vectors(folder, word):
    Glove(folder / f"{word}.txt").vectors([word])


def features(folder, word):
    FeatureCache().fill(
        [Elmo(folder / "elmo/options.json", folder / "elmo/lm_weights.hdf5")], [[word]]
    )


@pytest.mark.parametrize("write", [checkpoint, tagger, converted_vectors, features])
def test_a_full_disk_changes_nothing(write, corpora, tmp_path, monkeypatch, fill_disk):
    monkeypatch.setenv("NONLITERAL_CACHE", str(tmp_path / "cache"))
    (tmp_path / "elmo").symlink_to(corpora.absolute() / "elmo")
    for word in ("old", "new"):
        (tmp_path / f"{word}.txt").write_text(f"{word} 1 2\n")
    write(tmp_path, "old")
    before = contents(tmp_path)
    fill_disk()
    with pytest.raises(InputError, match="cannot be written: No space left"):
        write(tmp_path, "new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("channel", "name"), [(Glove("a"), "glove"), (Elmo("a", "b"), "elmo")])
def test_missing_vectors_name_the_command_that_fetches_them(channel, name):
    with pytest.raises(InputError, match=f"a does not exist.*`nonliteral data get {name}`"):
        channel.embed([["word"]])
