import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator

from figcorpus import InputError
from figcorpus.datasets import IdiomPassage
from idiom_fusion import ContextualVoter, LateFusion, LexicalVoter, PerIdiom, TopicalVoter, Usage

# Late fusion of the paper's voters and every baseline, fitted on the `train` fixture.
FORMAT_1 = Path(__file__).with_name("format_1")


def test_a_version_1_folder_still_works(unseen):
    model = PerIdiom.load(FORMAT_1)
    assert model.score(*unseen) == 1
    for voter in model.estimators_["break the ice"].voters_:
        assert voter.score(*unseen) >= 0.8, voter


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "arrays.safetensors").unlink(), "is missing"),
        (lambda folder: (folder / "state.json").write_text("{}"), "cut short or altered"),
        (lambda folder: edit(folder, format_version=2), "Upgrade"),
        (lambda folder: edit(folder, kind="encoder"), 'of kind "encoder"'),
        (shutil.rmtree, "not a model folder"),
    ],
)
def test_a_damaged_folder_is_refused(damage, message, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    damage(folder)
    with pytest.raises(InputError, match=message):
        PerIdiom.load(folder)


def edit(folder, **fields):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


def test_another_class_is_named():
    with pytest.raises(InputError, match=r"Use PerIdiom\.load"):
        LateFusion.load(FORMAT_1)


def test_a_contextual_voter_needs_its_own_encoder(train, encoder, tmp_path):
    LateFusion([ContextualVoter(encoder)]).fit(*train).save(tmp_path)
    with pytest.raises(InputError, match="Pass the same one again"):
        LateFusion.load(tmp_path)
    with pytest.raises(InputError, match="gives other vectors"):
        LateFusion.load(tmp_path, encoder=type(encoder)(salt=1))


@pytest.mark.parametrize(
    ("given", "loaded"),
    [
        (np.array(["A [hit]"]), "A [hit]"),
        (np.array([Usage("A hit", [(2, 5)])]), Usage("A hit", [(2, 5)])),
        (
            [IdiomPassage(text="A hit", idiom="hit", spans=((2, 5),), figurative=True)],
            Usage("A hit", [(2, 5)], "hit"),
        ),
    ],
)
def test_unlabelled_rows_of_any_form_are_saved(given, loaded, train, tmp_path):
    TopicalVoter(n_topics=2, passes=1, unlabelled=given).fit(*train).save(tmp_path)
    assert TopicalVoter.load(tmp_path).unlabelled == [loaded]


def test_a_frozen_voter_is_saved(train, unseen, tmp_path):
    LateFusion([FrozenEstimator(LexicalVoter().fit(*unseen))]).fit(*train).save(tmp_path)
    model = LateFusion.load(tmp_path)
    assert model.voters_[0].estimator.examples_ == unseen[0]
    assert model.score(*train) == 1


def test_saving_destroys_nothing(train, tmp_path):
    LexicalVoter().fit(*train).save(tmp_path)
    with pytest.raises(InputError, match="DummyClassifier cannot be saved"):
        LateFusion([DummyClassifier()]).fit(*train).save(tmp_path)
    model = LexicalVoter.load(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="holds more than a model"):
        model.save(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"
