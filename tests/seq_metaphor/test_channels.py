import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.numpy import load_file, save_file
from sklearn.base import clone
from sklearn.decomposition import PCA
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from figcorpus import InputError
from seq_metaphor.channels import Bert, Elmo, FeatureCache, Glove, InputEmbeddings

SENTENCES = [
    ["Hopes", "faded", "."],
    [],
    ["the"],
    ["", " ", "\u200b", "\U0001f600", "[SEP]", "x" * 5000, "\ud800"],
    ["prices", "soared", "and", "birds", "sang"] * 60,
]


@pytest.fixture(scope="module")
def tiny_language_model(tmp_path_factory):
    """A random GPT-2 whose pieces are bytes."""
    pieces = ["<|endoftext|>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({piece: n for n, piece in enumerate(pieces)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.ByteLevel()
    folder = tmp_path_factory.mktemp("gpt2")
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token=pieces[0])
    fast.save_pretrained(folder)
    sizes = {"n_embd": 16, "n_layer": 3, "n_head": 2, "n_positions": 64}
    config = transformers.GPT2Config(vocab_size=257, bos_token_id=0, eos_token_id=0, **sizes)
    transformers.GPT2Model(config).save_pretrained(folder)
    return folder


@pytest.fixture(params=["glove", "embeddings", "elmo", "bert", "bert mean", "language model"])
def channel(request, tiny_encoder, tiny_language_model):
    if request.param == "elmo":
        files = request.getfixturevalue("corpora") / "elmo"
        return Elmo(files / "options.json", files / "lm_weights.hdf5")
    return {
        "glove": Glove({"the": [1, 2], "hopes": [3, 4]}),
        "embeddings": InputEmbeddings(tiny_encoder, dimensions=5),
        "bert": Bert(tiny_encoder, layer=1),
        "bert mean": Bert(tiny_encoder, pooling="mean"),
        "language model": Bert(tiny_language_model, layer=2),
    }[request.param]


def test_a_sentence_alone_gets_what_it_gets_in_a_batch(channel):
    together = clone(channel).embed(SENTENCES)
    assert [each.shape for each in together] == [(len(s), channel.width) for s in SENTENCES]
    for sentence, expected in zip(SENTENCES, together, strict=True):
        assert expected.dtype == np.float32
        assert np.isfinite(expected).all()
        np.testing.assert_allclose(channel.embed([sentence])[0], expected, atol=1e-4)
    assert channel.embed([]) == []


def test_text_that_is_not_split_is_refused(channel):
    with pytest.raises(TypeError, match="Sentence 0 is not a list of words"):
        channel.embed(["Hopes faded"])


def test_the_cache_returns_the_channel_in_half_precision(channel, tmp_path):
    cache = FeatureCache(tmp_path)
    cache.fill([channel], SENTENCES[2:])
    expected = np.concatenate(channel.embed(SENTENCES))
    np.testing.assert_allclose(cache.read(channel, SENTENCES), expected, rtol=2e-3, atol=1e-4)


def states(folder, ids):
    model = transformers.AutoModel.from_pretrained(folder)
    with torch.no_grad():
        return np.concatenate(model(torch.tensor([ids]), output_hidden_states=True).hidden_states)


def test_a_word_is_its_first_piece_or_the_mean_at_the_layer_counted_from_one(tiny_encoder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_encoder)
    expected = states(
        tiny_encoder, tokenizer("the cat soared")["input_ids"]
    )  # the c ##a ##t soared
    words = ["the", "cat", "soared"]
    np.testing.assert_allclose(
        Bert(tiny_encoder).layers([words])[0], expected[:, [0, 1, 4]], atol=1e-5
    )
    for layer in (0, 1, 2):
        [mean] = Bert(tiny_encoder, layer=layer, pooling="mean").embed([words])
        np.testing.assert_allclose(mean[1], expected[layer, 1:4].mean(axis=0), atol=1e-5)


def test_a_language_model_reads_running_text_after_its_start_mark(tiny_language_model):
    """Its pieces are bytes, and a space alone says nothing of its word."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_language_model)
    expected = states(tiny_language_model, [0, *tokenizer(" I do.")["input_ids"]])
    [found] = Bert(tiny_language_model, layer=2).embed([["I", "do", "."]])
    np.testing.assert_allclose(found, expected[2, [2, 4, 6]], atol=1e-5)


def test_the_end_of_a_long_sentence_is_read(tiny_encoder):
    first, second = Bert(tiny_encoder).embed([["the"] * 200 + [w] for w in ("ice", "joke")])
    np.testing.assert_allclose(first[:100], second[:100], atol=1e-5)
    assert not np.allclose(first[-2], second[-2], atol=1e-3)


def test_input_embeddings_are_principal_components(tiny_encoder):
    table = transformers.AutoModel.from_pretrained(tiny_encoder).get_input_embeddings().weight
    expected = PCA(4, svd_solver="full").fit_transform(table.detach().double().numpy())
    row = transformers.AutoTokenizer.from_pretrained(tiny_encoder).convert_tokens_to_ids("ice")
    [found] = InputEmbeddings(tiny_encoder, dimensions=4).vectors(["ice"])
    np.testing.assert_allclose(found, expected[row], atol=1e-5)


def test_wrong_encoders_and_layers_are_named(tiny_encoder, tmp_path):
    with pytest.raises(InputError, match="layers 0 to 2, so no layer 17"):
        Bert(tiny_encoder, layer=17).embed([["a"]])
    with pytest.raises(InputError, match="absent does not exist"):
        Bert(tmp_path / "absent").embed([["a"]])
    with pytest.raises(InputError, match="cannot be opened"):
        Bert(tmp_path).embed([["a"]])


def test_an_incomplete_encoder_is_refused(tiny_encoder, tmp_path):
    bare, wrapped, cut = (shutil.copytree(tiny_encoder, tmp_path / name) for name in "abc")
    for path in bare.glob("tokenizer*"):
        path.unlink()
    weights = load_file(wrapped / "model.safetensors")
    save_file({f"mine.{name}": w for name, w in weights.items()}, wrapped / "model.safetensors")
    (cut / "model.safetensors").write_bytes(b"\0" * 5)
    for folder, message in [(bare, "no vocabulary"), (wrapped, "lacks"), (cut, "cannot be opened")]:
        with pytest.raises(InputError, match=message):
            Bert(folder).embed([["a"]])


def test_the_encoder_of_an_encoder_decoder_is_read(tiny_encoder, tmp_path):
    transformers.AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    sizes = {"vocab_size": 80, "d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 2, "num_heads": 2}
    model = transformers.T5EncoderModel(transformers.T5Config(**sizes)).eval()
    model.save_pretrained(tmp_path)
    expected = model(torch.tensor([[5, 6]])).last_hidden_state[0].detach()
    np.testing.assert_allclose(Bert(tmp_path).embed([["a", "b"]])[0], expected, atol=1e-5)


@pytest.mark.gpu
def test_a_gpu_gives_the_same_vectors(channel):
    found, expected = (np.vstack(channel.embed(SENTENCES, device=d)) for d in ("cuda", "cpu"))
    np.testing.assert_allclose(found, expected, atol=0.02)


@pytest.fixture
def passes(monkeypatch):
    """The sentences of each pass through an encoder."""
    seen, read = [], Bert._read
    monkeypatch.setattr(
        Bert, "_read", lambda self, s, *rest: seen.append(s) or read(self, s, *rest)
    )
    return seen


def test_layers_share_a_pass_and_no_sentence_is_computed_twice(tiny_encoder, tmp_path, passes):
    layers = [Bert(tiny_encoder, layer=layer) for layer in (1, 2)]
    FeatureCache(tmp_path).fill(layers, [["ice"], ["ice"]])
    FeatureCache(tmp_path).fill(layers, [["joke"], ["ice"]])
    first, second = (FeatureCache(tmp_path).read(each, [["joke"], ["ice"]]) for each in layers)
    assert passes == [[["ice"]], [["joke"]]]
    assert not np.allclose(first, second)


def test_a_shard_that_is_cut_short_is_computed_again(tiny_encoder, tmp_path, passes):
    cache, channel = FeatureCache(tmp_path), Bert(tiny_encoder)
    cache.fill([channel], [["ice"]])
    expected = cache.read(channel, [["ice"]])
    [shard] = tmp_path.rglob("*.safetensors")
    shard.write_bytes(shard.read_bytes()[:-10])
    cache.fill([channel], [["ice"]])
    np.testing.assert_array_equal(cache.read(channel, [["ice"]]), expected)
    assert len(passes) == 2
