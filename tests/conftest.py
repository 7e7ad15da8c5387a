import errno
import os

import pytest

from figcorpus.datasets.files import data_folder


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keep the tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NONLITERAL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def corpora():
    """The data folder. Tests that ask for it skip where there is none."""
    folder = data_folder()
    if not (folder / "metaphor").is_dir() or not (folder / "idioms").is_dir():
        pytest.skip("needs the corpora: run `nonliteral data get all`, or set NONLITERAL_DATA")
    return folder


@pytest.fixture
def fill_disk(monkeypatch):
    """After this is called, whatever is written fails as it is flushed to the disk."""

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", refuse)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A folder with a random two-layer BERT whose vocabulary spells most words out."""
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *".,'\"-"]
    pieces += [f"##{letter}" for letter in letters]
    pieces += "the prices birds hopes soared broke ice joke hammer".split()
    vocabulary = {piece: index for index, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()

    folder = tmp_path_factory.mktemp("encoder")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=48,
        max_position_embeddings=64,
        initializer_range=0.2,
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_roberta(tmp_path_factory):
    """A folder with a random two-layer RoBERTa, stored as the hub's are."""
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaForMaskedLM

    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(
        [" the prices birds soared broke ice joke hammer again"] * 2,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        show_progress=False,
    )
    folder = tmp_path_factory.mktemp("roberta")
    PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=48,
        max_position_embeddings=66,
        type_vocab_size=1,
        initializer_range=0.2,
    )
    RobertaForMaskedLM(config).save_pretrained(folder)
    return folder


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("NONLITERAL_NO_SKIPS") and reporter.stats.get("skipped"):
        reporter.write_line("\nNONLITERAL_NO_SKIPS is set, so the skipped tests fail this run.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
