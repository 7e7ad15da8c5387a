import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch

from figcorpus import InputError
from seq_metaphor import GEBTagger
from seq_metaphor.baselines import GaoTagger, MIPTagger, SPVTagger, WuTagger
from seq_metaphor.channels import Bert, Glove, InputEmbeddings
from seq_metaphor.tagging import loop, steps

ABSTRACT, CONCRETE, VERBS = ["prices", "hopes"], ["birds", "planes"], ["soared", "fell"]
FILLERS = ["the", "then", "again"]
TAGGERS = [GEBTagger, GaoTagger, MIPTagger, SPVTagger, WuTagger]


def vectors(width=8, seed=0):
    words = ABSTRACT + CONCRETE + VERBS + FILLERS
    return Glove(dict(zip(words, np.random.default_rng(seed).normal(size=(9, width)), strict=True)))


def data(size, seed=0):
    """A verb is a metaphor when its subject is abstract, so the context must decide."""
    draw, sentences, labels = random.Random(seed), [], []
    for _ in range(size):
        before, subject = (
            draw.choices(FILLERS, k=draw.randrange(2)),
            draw.choice(ABSTRACT + CONCRETE),
        )
        sentences.append([*before, subject, draw.choice(VERBS)])
        labels.append([0] * (len(before) + 1) + [int(subject in ABSTRACT)])
    return sentences, labels


TRAIN, TEST = data(160), data(30, seed=1)


def make(kind=GEBTagger, channels=None, **parameters):
    usual = {"epochs": 1, "random_state": 0, "device": "cpu"}
    return kind(
        channels or [vectors()], **usual | parameters | ({"members": 2} if kind is WuTagger else {})
    )


def probabilities(tagger, sentences=TEST[0]):
    return np.concatenate(tagger.predict_proba(sentences))


@pytest.mark.parametrize("kind", TAGGERS)
def test_each_model_learns_from_the_context_and_is_stored_whole(kind, tmp_path):
    tagger = make(kind, [vectors(), vectors(24, seed=1)], epochs=10).fit(*TRAIN)
    assert tagger.predict(TEST[0]) == TEST[1]
    tagger.save(tmp_path)
    np.testing.assert_allclose(probabilities(kind.load(tmp_path)), probabilities(tagger), atol=1e-6)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("kind", [GEBTagger, GaoTagger])
def test_the_reference_recipes_learn_too(kind, device, tmp_path):
    tagger = make(
        kind, [vectors(48)], recipe="reference", epochs=8, batch_size=4, device=device
    ).fit(*data(60))
    tagger.save(tmp_path)
    assert kind.load(tmp_path).score(*TEST) == 1


def test_training_in_bfloat16_learns(monkeypatch):
    monkeypatch.setattr(steps, "has_bfloat16", lambda device: True)
    assert make(channels=[vectors(), vectors(12)], epochs=10).fit(*TRAIN).score(*TEST) == 1


def test_a_sentence_alone_scores_as_in_a_batch(tiny_encoder):
    channels = [InputEmbeddings(tiny_encoder, dimensions=6), Bert(tiny_encoder, layer=1)]
    tagger = make(channels=channels).fit(*TRAIN)
    sentences = [["hopes"], [], ["the", "prices", "fell"] * 100, *TEST[0][:3]]
    for words, expected in zip(sentences, tagger.predict_proba(sentences), strict=True):
        assert expected.shape == (len(words), 2)
        np.testing.assert_allclose(tagger.predict_proba([words])[0], expected, atol=1e-4)
    assert tagger.predict([]) == []


def test_each_linguistic_feature_reaches_the_network(tmp_path):
    blind = [Glove({"nothing": [1.0]})]
    scores = dict.fromkeys(ABSTRACT, 0.9) | dict.fromkeys(CONCRETE, 0.1)
    with pytest.warns(UserWarning, match="words have a vector in channel 1"):
        make(channels=blind, abstractness=scores, epochs=12).fit(*TRAIN).save(tmp_path)
    assert GEBTagger.load(tmp_path).score(*TEST) == 1

    def tags(words):
        return ["VERB" if word in VERBS else "X" if word in ABSTRACT else "Y" for word in words]

    paired = [list(zip(words, tags(words), strict=True)) for words in TRAIN[0]]
    with pytest.warns(UserWarning, match="words have a vector"):
        make(channels=blind, pos=True, epochs=12).fit(paired, TRAIN[1]).save(tmp_path)
    with pytest.warns(UserWarning, match="parts of speech are among"):
        GEBTagger.load(tmp_path).predict([[("prices", "NNS")] * 50])
    assert GEBTagger.load(tmp_path, pos_tagger=tags).score(*TEST) == 1
    with pytest.raises(InputError, match="Sentence 0 has no parts of speech"):
        GEBTagger.load(tmp_path).predict(TEST[0])


def test_the_score_is_f1_over_the_labelled_words(monkeypatch):
    monkeypatch.setattr(GEBTagger, "predict", lambda self, sentences: [[1, 1, 0, 0, 1]])
    assert GEBTagger().score([list("abcde")], [[1, 0, 1, 1, None]]) == pytest.approx(2 / 5)


def test_training_stops_early_and_keeps_the_best_epoch(monkeypatch):
    scores, weights = iter([0.2, 0.9, 0.5, 0.8, 1.0]), []

    def f1(network, corpus):
        weights.append(network.classifier.weight.detach().clone())
        return next(scores)

    monkeypatch.setattr(loop, "_f1", f1)
    tagger = make(epochs=9, patience=2).fit(*TRAIN, validation=TEST)
    assert [epoch["f1"] for epoch in tagger.history_[0]] == [0.2, 0.9, 0.5, 0.8]
    assert [tagger.networks_[0].classifier.weight.equal(w) for w in weights] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "chosen", [{}, {"random_state": None}, pytest.param({"device": "cuda"}, marks=pytest.mark.gpu)]
)
def test_an_interrupted_fit_goes_on_to_the_same_model(tmp_path, monkeypatch, chosen):
    parameters = {"epochs": 3, "checkpoint": tmp_path, **chosen}
    np.random.seed(0)  # The source of a seed that is not given.
    expected = probabilities(make(**parameters).fit(*TRAIN, validation=TEST))
    assert not list(tmp_path.iterdir())
    epochs, epoch = [], loop._epoch

    def interrupted_once(step, corpus, run, number, bar):
        epochs.append(number)
        if epochs == [0, 1, 2]:
            raise KeyboardInterrupt
        return epoch(step, corpus, run, number, bar)

    monkeypatch.setattr(loop, "_epoch", interrupted_once)
    np.random.seed(0)
    with pytest.raises(KeyboardInterrupt):
        make(**parameters).fit(*TRAIN, validation=TEST)
    make(**parameters).fit(*TEST)  # Other data starts from its own beginning.
    resumed = make(**parameters).fit(*TRAIN, validation=TEST)
    assert epochs == [0, 1, 2, 0, 1, 2, 2]
    np.testing.assert_allclose(probabilities(resumed), expected, atol=0.02 * ("device" in chosen))


def test_runs_without_a_seed_differ_even_with_a_checkpoint(tmp_path):
    first, second = (make(random_state=None, checkpoint=tmp_path).fit(*TEST) for _ in "ab")
    assert not np.allclose(probabilities(first), probabilities(second))


def test_changing_a_channel_does_not_change_a_fitted_model():
    tagger = make().fit(*TEST)
    expected = probabilities(tagger)
    tagger.channels[0].set_params(source=vectors(seed=5).source)
    np.testing.assert_array_equal(probabilities(tagger), expected)


def test_only_the_fast_recipe_standardises_its_inputs():
    def seen(recipe):
        tagger = make(channels=[Glove({"a": [2.0], "b": [6.0]})], recipe=recipe)
        network, inputs = tagger.fit([["a", "b"]], [[0, 1]]).networks_[0], []
        network.register_forward_pre_hook(lambda _, given: inputs.append(given[0][0]))
        tagger.predict([["a", "b"]])
        return inputs[0].flatten().tolist()

    assert seen("reference") == [2, 6]
    assert seen("fast") == pytest.approx([-1, 1], abs=0.05)


def test_fitting_shows_progress_and_leaves_torchs_generator_alone(capsys):
    state = torch.get_rng_state()
    make(verbose=True).fit(*TEST)
    assert "Epoch 1/1" in capsys.readouterr().err
    assert torch.get_rng_state().equal(state)


@pytest.mark.parametrize(
    ("parameters", "sentences", "labels", "message"),
    [
        ({}, ["Hopes fell"], [[0, 1]], "Sentence 0 is not a list of words"),
        ({}, [["a"]], [], "1 sentences but 0 lists"),
        ({}, [["a", "b"]], [[1]], "Sentence 0 has 2 words"),
        ({}, [["a"]], [["yes"]], "has the label 'yes'"),
        ({}, [["a"], []], [[None], []], "no labelled word"),
        ({}, [], [], "no labelled word"),
        ({"checkpoint": True}, *TEST, "checkpoint is True"),
        ({"abstractness": True}, *TEST, "abstractness is True"),
        ({"epochs": 0}, *TEST, "epochs is 0"),
        ({"channels": ["glove.txt"]}, *TEST, "channels is"),
        ({"device": "tpu"}, *TEST, 'no device "tpu"'),
        ({"device": "cuda"}, *TEST, "finds no CUDA GPU"),
        ({"pos": True, "pos_tagger": lambda words: ["X"]}, *TEST, "gave 1 tags"),
    ],
)
def test_mistakes_are_named(monkeypatch, parameters, sentences, labels, message):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises((InputError, TypeError), match=message):
        make(**parameters).fit(sentences, labels)


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "here").mkdir()
    (tmp_path / "here/g.txt").write_text("hopes 1 2\nthe 0 1\nfell 1 1\n")
    tagger = make(channels=[Glove(tmp_path / "here/g.txt")]).fit(*TEST)
    tagger.save(tmp_path / "here/model")
    return tmp_path / "here/model", probabilities(tagger)


def test_a_model_that_moves_with_its_files_still_opens(saved, tmp_path):
    moved = shutil.move(saved[0].parent, tmp_path / "there")
    np.testing.assert_allclose(probabilities(GEBTagger.load(moved / "model")), saved[1], atol=1e-6)
    (moved / "g.txt").unlink()
    with pytest.raises(InputError, match=r"needs .*g\.txt, which does not exist"):
        GEBTagger.load(moved / "model")


def test_other_vectors_than_those_trained_on_are_refused(saved):
    with pytest.raises(InputError, match=r"Channel 1 \(Glove\) gives other vectors"):
        GEBTagger.load(saved[0], channels=[Glove({"hopes": [2, 1]})])


def test_a_damaged_newer_or_other_model_is_refused(saved):
    folder, config = saved[0], json.loads((saved[0] / "config.json").read_text())
    with pytest.raises(InputError, match="holds a GEBTagger"):
        GaoTagger.load(folder)
    for change, message in [
        ({"format_version": 2}, "Upgrade"),
        ({"tags": ["X"]}, "damaged"),
        ({"channels": 3}, "damaged"),
    ]:
        (folder / "config.json").write_text(json.dumps(config | change))
        with pytest.raises(InputError, match=message):
            GEBTagger.load(folder)
    (folder / "model.safetensors").write_bytes(b"")
    with pytest.raises(InputError, match="cut short or altered"):
        GEBTagger.load(folder)


def test_a_folder_of_format_1_gives_the_scores_that_it_was_saved_with(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("geb_format_1.zip"), tmp_path)
    sentences = [[(subject, "NOUN"), ("soared", "VERB")] for subject in ("prices", "birds")]
    found = probabilities(GEBTagger.load(tmp_path), sentences)[:, 1]
    np.testing.assert_allclose(found, [0.4517, 0.5578, 0.6481, 0.6211], atol=1e-3)


def test_saving_never_replaces_a_users_files(saved):
    with pytest.raises(InputError, match="holds more than a model"):
        GEBTagger.load(saved[0]).save(saved[0].parent)


@pytest.mark.gpu
@pytest.mark.parametrize("cuda_graphs", [False, True])
@pytest.mark.parametrize("kind", TAGGERS)
def test_a_model_trained_on_a_gpu_scores_alike_on_the_cpu(kind, cuda_graphs, tmp_path):
    tagger = make(kind, epochs=10, device="cuda", cuda_graphs=cuda_graphs).fit(*TRAIN)
    assert tagger.score(*TEST) == 1
    tagger.save(tmp_path)
    on_cpu = kind.load(tmp_path, device="cpu")
    np.testing.assert_allclose(probabilities(on_cpu), probabilities(tagger), atol=0.02)
