import random
from collections import Counter

import numpy as np
import onnxruntime
import pytest
import torch
from transformers import BertModel

from figcorpus import InputError
from seq_metaphor import EncoderModel
from seq_metaphor.encoder.examples import Example, IdiomLabel
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.graph import build_graph
from seq_metaphor.encoder.training.loop import fit
from seq_metaphor.encoder.training.tagger import TrainableTagger
from seq_metaphor.encoder.training.targets import draw_epoch, labelled_rows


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
    tagger = TrainableTagger.from_encoder(str(encoder), seed=recipe.seed)
    for _ in fit(tagger, EXAMPLES, recipe, torch.device(device)):
        pass
    return tagger


@pytest.fixture(scope="module")
def folder(tiny_encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("tagger")
    train(tiny_encoder).save(path)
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


def test_onnxruntime_and_torch_agree_on_the_same_weights(folder):
    in_torch = TrainableTagger.from_folder(folder).model()
    assert_close(EncoderModel.load(folder).predict(SENTENCES), in_torch.predict(SENTENCES), 1e-4)


def test_the_graph_gives_the_vectors_that_transformers_gives(tiny_encoder):
    tagger = TrainableTagger.from_encoder(str(tiny_encoder))
    arrays = {name: tensor.numpy() for name, tensor in tagger.network.state_dict().items()}
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
    options = onnxruntime.SessionOptions()
    options.add_external_initializers(list(arrays), values)
    session = onnxruntime.InferenceSession(build_graph(tagger.config, arrays), options)
    windows = [*tagger.pieces.windows(["prices", "soared"]), *tagger.pieces.windows(["the"] * 9)]
    batch = tagger.pieces.batch(windows)

    [vectors] = session.run(["vectors"], batch._asdict())
    reference = BertModel.from_pretrained(tiny_encoder)(torch.from_numpy(batch.ids[:1, :4]))
    np.testing.assert_allclose(vectors[0, :2], reference[0][0, 1:3].detach(), atol=1e-4)


def test_a_sentence_scores_the_same_alone_and_in_a_batch(folder):
    model = EncoderModel.load(folder)
    assert_close(model.predict(SENTENCES), [model.predict([s])[0] for s in SENTENCES], 1e-5)


def test_the_seed_decides_the_weights(tiny_encoder):
    first, again, other = (
        train(tiny_encoder, recipe=Recipe(epochs=1, seed=seed)).network.idiom[0].weight
        for seed in (1, 1, 2)
    )
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_an_epoch_draws_more_uses_of_an_idiom_that_has_both_labels(tiny_encoder):
    tagger = TrainableTagger.from_encoder(str(tiny_encoder))
    examples = [idiom_example("joke", True, "one-sided")] * 9 + [EXAMPLES[0]] * 20
    examples += [idiom_example("joke", True, "both")] * 9 + [
        idiom_example("axe", False, "both")
    ] * 3
    rows = [row for each in examples for row in labelled_rows(each, tagger.pieces, ())]
    recipe = Recipe(uses_of_one_sided_idiom=2, uses_of_two_sided_idiom=5)
    drawn = [row for batch in draw_epoch(rows, recipe, random.Random(0)) for row in batch]
    assert Counter((u.idiom, u.figurative) for row in drawn for u in row.idioms) == {
        ("one-sided", True): 2,
        ("both", True): 5,
        ("both", False): 3,
    }
    assert sum(not row.idioms for row in drawn) == 20


def test_a_folder_that_is_no_encoder_is_refused(tmp_path):
    with pytest.raises(InputError, match="Name a BERT encoder"):
        TrainableTagger.from_encoder(str(tmp_path))


def test_asking_for_a_missing_gpu_is_a_clear_error(folder, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(InputError, match="finds no CUDA GPU"):
        EncoderModel.load(folder, device="cuda")


@pytest.mark.gpu
def test_training_on_a_gpu_gives_a_folder_for_both_devices(tiny_encoder, tmp_path):
    train(tiny_encoder, "cuda").save(tmp_path)
    cpu, gpu = (EncoderModel.load(tmp_path, device=device) for device in ("cpu", "cuda"))
    assert_learned(gpu)
    assert_close(cpu.predict(SENTENCES), gpu.predict(SENTENCES), 1e-3)
