"""The fixtures are tiny taggers in each format. They must open in every later release."""

import json
import shutil
from pathlib import Path

import pytest

from figcorpus import InputError
from seq_metaphor import EncoderModel

FORMAT_1 = Path(__file__).parent / "format_1"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FORMAT_1, tmp_path / "model"))


def edit_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("name", ["model", "whole", "adapters"])
def test_each_format_still_gives_the_labels_that_it_was_taught(name, folder, tmp_path):
    shutil.unpack_archive(FORMAT_1.with_name("format_2.zip"), tmp_path)
    adapters = json.loads((tmp_path / "adapters/config.json").read_text())["adapters"]
    edit_config(tmp_path / "adapters", adapters=adapters | {"encoder": str(tmp_path / "encoder")})
    prices, birds, joke, hammer, empty = EncoderModel.load(tmp_path / name).predict(
        [
            ["prices", "soared"],
            ["birds", "soared"],
            ["the", "joke", "broke", "the", "ice"],
            ["the", "hammer", "broke", "the", "ice"],
            [],
        ]
    )
    assert birds.metaphor[1] < 0.5 < prices.metaphor[1]
    assert prices.tags == ("NOUN", "VERB")
    assert hammer.figurative([2, 4]) < 0.5 < joke.figurative([2, 4])
    assert (len(empty.metaphor), empty.tags) == (0, ())


def test_marks_are_never_metaphors():
    [scores] = EncoderModel.load(FORMAT_1).predict([["“", "…", "$", "🔥"]])
    assert scores.metaphor.tolist() == [0, 0, 0, 0]
    assert scores.tags == ("PUNCT", "PUNCT", "SYM", "SYM")


def test_a_string_is_not_taken_for_a_list_of_words():
    with pytest.raises(TypeError, match="list of words"):
        EncoderModel.load(FORMAT_1).predict(["prices soared"])


@pytest.mark.parametrize("name", ["model.safetensors", "graph.onnx", "tokenizer.json"])
def test_a_damaged_or_missing_file_is_named(folder, name):
    path = folder / name
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(InputError, match=f"{name} is cut short or altered"):
        EncoderModel.load(folder)
    path.unlink()
    with pytest.raises(InputError, match=f"{name} is missing"):
        EncoderModel.load(folder)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format_version": 3}, "Upgrade nonliteral"),
        ({"kind": "other"}, "Upgrade nonliteral"),
        ({"format_version": None}, "has no format_version"),
        ({"threshold": 7}, "is damaged"),
        ({"sha256": {}}, "is damaged"),
        ({"tags": ["NOUN"]}, "is damaged"),
        ({"encoder": {"max_position_embeddings": 64, "num_hidden_layers": 9}}, "its layers"),
    ],
)
def test_a_config_that_cannot_be_used_is_explained(folder, changes, message):
    edit_config(folder, **changes)
    with pytest.raises(InputError, match=message):
        EncoderModel.load(folder)


def test_adapters_without_their_encoder_are_explained(tmp_path):
    shutil.unpack_archive(FORMAT_1.with_name("format_2.zip"), tmp_path)
    edit_config(tmp_path / "adapters", adapters=None)
    with pytest.raises(InputError, match="its adapters have changed"):
        EncoderModel.load(tmp_path / "adapters")


def test_a_folder_without_a_config_is_not_a_model(tmp_path):
    with pytest.raises(InputError, match="is not a model folder"):
        EncoderModel.load(tmp_path)
