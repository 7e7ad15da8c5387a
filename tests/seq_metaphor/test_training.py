import random
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
import torch
from transformers import AutoModel

from figcorpus import InputError
from seq_metaphor import EncoderModel
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.examples import Example, IdiomLabel
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.heads import Head, split_logits
from seq_metaphor.encoder.model import open_stored
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.calibration import calibrated
from seq_metaphor.encoder.training.epochs import draw_epochs
from seq_metaphor.encoder.training.loop import fit
from seq_metaphor.encoder.training.styles import restyled
from seq_metaphor.encoder.training.tagger import TrainableTagger


def idiom_example(subject, figurative, idiom="break the ice"):
    use = IdiomLabel(idiom=idiom, positions=(2, 4), figurative=figurative)
    return Example(words=("the", subject, "broke", "the", "ice"), idioms=(use,))


EXAMPLES = [
    Example(words=("prices", "soared"), metaphors=(False, True), tags=("NOUN", "VERB")),
    Example(words=("birds", "soared"), metaphors=(False, False), tags=("NOUN", "VERB")),
    idiom_example("joke", figurative=True),
    idiom_example("hammer", figurative=False),
] * 8
RECIPE = Recipe(epochs=40, learning_rate=5e-3, batch_pieces=64)
SENTENCES = [["Prices", "soared", "."], ["the"], "the joke broke the ice again".split() * 30]


def train(encoder, device="cpu", recipe=RECIPE):
    tagger = TrainableTagger.from_encoder(str(encoder), recipe)
    for _ in fit(tagger, EXAMPLES, recipe, torch.device(device)):
        pass
    return tagger


def save(tagger, folder):
    tagger.stored([example.words for example in EXAMPLES]).write(folder)


@pytest.fixture(scope="module")
def folder(tiny_encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("tagger")
    save(train(tiny_encoder), path)
    return path


def assert_learned(model):
    prices, birds, joke, hammer = model.predict([example.words for example in EXAMPLES[:4]])
    assert (prices.metaphor > 0.5).tolist() == [False, True]
    assert (birds.metaphor > 0.5).tolist() == [False, False]
    assert prices.tags == ("NOUN", "VERB")
    assert hammer.figurative([2, 4]) < 0.5 < joke.figurative([2, 4])


def assert_close(ours, theirs, tolerance):
    for a, b in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(a.metaphor, b.metaphor, atol=tolerance)
        assert a.figurative([0]) == pytest.approx(b.figurative([0]), abs=tolerance)


def test_all_three_heads_learn_from_context(folder):
    assert_learned(EncoderModel.load(folder))


def test_logits_are_split_by_name():
    heads = Head("first"), Head("second", ("a", "b")), Head("third")
    named = split_logits(np.array([[1, 2, 3, 4], [5, 6, 7, 8]]), heads)
    assert {name: logits.tolist() for name, logits in named.items()} == {
        "first": [1, 5],
        "second": [[2, 3], [6, 7]],
        "third": [4, 8],
    }


def test_a_new_head_needs_only_a_declaration_labels_and_a_loss_weight(
    tiny_encoder, tmp_path, monkeypatch
):
    def extend(cls, name, change):
        given = getattr(cls, name).fget
        monkeypatch.setattr(cls, name, property(lambda self: change(given(self), self)))

    def domains(example):
        return [{"prices": "money", "birds": "animal"}.get(word) for word in example.words]

    # Going first, it moves the columns of every other head.
    domain = Head("domain", ("animal", "money"))
    extend(TaggerConfig, "heads", lambda heads, _: (domain, *heads))
    extend(Example, "word_labels", lambda labels, example: labels | {"domain": domains(example)})
    extend(Recipe, "loss_weights", lambda weights, _: weights | {"domain": 1})
    save(train(tiny_encoder), tmp_path)

    model = EncoderModel.load(tmp_path)
    assert_learned(model)
    for subject, expected in (("birds", 0), ("prices", 1)):
        batch = model._pieces.batch(list(model._pieces.windows([subject, "soared"])))
        [logits], _ = model._runtime.predict(batch, 0)
        assert split_logits(logits, model._config.heads)["domain"][0].argmax() == expected


def test_integers_in_onnxruntime_are_close_to_floats_in_torch(folder):
    in_torch = TrainableTagger.from_folder(folder).model()
    assert_close(EncoderModel.load(folder).predict(SENTENCES), in_torch.predict(SENTENCES), 0.08)


@pytest.mark.parametrize("name", ["tiny_encoder", "tiny_roberta"])
def test_both_runtimes_give_the_vectors_that_transformers_gives(name, request):
    path, words = request.getfixturevalue(name), ["prices", "soared", "the", "ice"]
    tagger = TrainableTagger.from_encoder(str(path), Recipe())
    ids = tagger.pieces.batch(list(tagger.pieces.windows(words))).ids
    reference = AutoModel.from_pretrained(path)(torch.from_numpy(ids))[0][0, 1:-1].detach()
    np.testing.assert_allclose(tagger.model().embed([words])[0], reference, atol=1e-4)
    [rounded] = open_stored(tagger.stored([words]), "cpu").embed([words])
    assert np.abs(rounded - reference.numpy()).mean() < 0.04  # The values' spread is about 1.


def test_a_sentence_scores_exactly_the_same_alone_and_in_a_batch(folder):
    model = EncoderModel.load(folder)
    sentences = [*SENTENCES, ["birds", "soared", "."], ["ice", "broke", "."]]
    assert_close(model.predict(sentences), [model.predict([s])[0] for s in sentences], 1e-6)


def test_the_seed_decides_the_weights(tiny_encoder):
    first, again, other = (
        train(tiny_encoder, recipe=Recipe(epochs=1, seed=seed)).network.idiom[0].weight
        for seed in (1, 1, 2)
    )
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_a_stopped_run_resumes_to_the_same_weights(tiny_encoder, tmp_path):
    recipe, cpu = replace(RECIPE, epochs=3), torch.device("cpu")
    stopped, resumed = (TrainableTagger.from_encoder(str(tiny_encoder), recipe) for _ in range(2))
    last = next(s for s in fit(stopped, EXAMPLES, recipe, cpu, tmp_path / "run") if s.ends_epoch)
    steps = list(fit(resumed, EXAMPLES, recipe, cpu, tmp_path / "run"))
    assert steps[0].done == last.done + 1
    unbroken = train(tiny_encoder, recipe=recipe)
    assert torch.equal(resumed.network.idiom[0].weight, unbroken.network.idiom[0].weight)


def test_adapters_learn_and_the_folder_holds_none_of_the_encoder(tiny_roberta, tmp_path):
    encoder = shutil.copytree(tiny_roberta, tmp_path / "encoder")
    save(train(encoder, recipe=replace(RECIPE, adapter_rank=4, learning_rate=1e-2)), tmp_path)
    names = safetensors.numpy.load_file(tmp_path / "model.safetensors")
    assert {n.rpartition(".")[2] for n in names if "encoder" in n} == {"up", "down", "smoothing"}
    assert_learned(EncoderModel.load(tmp_path))
    assert_learned(TrainableTagger.from_folder(tmp_path).model())

    (encoder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(InputError, match=r"model\.safetensors is damaged"):
        EncoderModel.load(tmp_path)


def test_an_epoch_draws_more_uses_of_an_idiom_that_has_both_labels():
    examples = [idiom_example("joke", True, "one-sided")] * 9 + [EXAMPLES[0]] * 20
    examples += [idiom_example("joke", True, "both")] * 9
    examples += [idiom_example("axe", False, "both")] * 3
    recipe = Recipe(uses_of_one_sided_idiom=2, uses_of_two_sided_idiom=5)
    drawn = next(draw_epochs(examples, recipe, random.Random(0)))
    assert Counter((use.idiom, use.figurative) for each in drawn for use in each.idioms) == {
        ("one-sided", True): 2,
        ("both", True): 5,
        ("both", False): 3,
    }
    assert sum(not each.idioms for each in drawn) == 20


def test_restyled_words_keep_their_labels():
    use = IdiomLabel(idiom="any", positions=(2, 3), figurative=True)
    example = Example(words=("Well", ",", "it", "broke"), metaphors=(0, None, 0, 1), idioms=(use,))
    copies = {restyled(example, random.Random(seed)) for seed in range(200)}
    assert {" ".join(copy.words) for copy in copies} == {
        *("well , it broke", "well it broke", "Well it broke", "Well it Broke", "WELL , IT BROKE")
    }
    for copy in copies:
        assert copy.words[copy.metaphors.index(1)].lower() == "broke"
        assert [copy.words[p].lower() for p in copy.idioms[0].positions] == ["it", "broke"]


def test_calibrated_scores_are_the_shares_in_the_development_data(folder):
    examples = [
        Example(words=(subject, "soared"), metaphors=(None, number < metaphors))
        for subject, metaphors in (("prices", 140), ("birds", 40))
        for number in range(200)
    ]
    stored, _ = calibrated(StoredTagger.read(folder), examples)
    prices, birds = open_stored(stored, "cpu").predict([examples[0].words, examples[-1].words])
    assert [prices.metaphor[1], birds.metaphor[1]] == pytest.approx([0.7, 0.2], abs=0.01)
    assert 0.2 < stored.config.threshold < 0.7
    assert stored.config.idiom_threshold == 0.5  # No idiom was labelled.


def test_a_folder_that_is_no_encoder_is_refused(tmp_path):
    with pytest.raises(InputError, match="Name a BERT encoder"):
        TrainableTagger.from_encoder(str(tmp_path), Recipe())


def test_asking_for_a_missing_gpu_is_a_clear_error(folder, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match="finds no CUDA GPU"):
        EncoderModel.load(folder, device="cuda")


@pytest.mark.gpu
def test_training_on_a_gpu_gives_a_folder_for_both_devices(tiny_encoder, tmp_path):
    save(train(tiny_encoder, "cuda"), tmp_path)
    cpu, gpu = (EncoderModel.load(tmp_path, device=device) for device in ("cpu", "cuda"))
    assert_learned(gpu)
    assert_close(cpu.predict(SENTENCES), gpu.predict(SENTENCES), 0.08)
