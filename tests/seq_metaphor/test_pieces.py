import numpy as np
import pytest
from tokenizers import Tokenizer

from seq_metaphor.batching import equal_length_batches, like_length_batches
from seq_metaphor.encoder.pieces import PieceEncoder
from seq_metaphor.encoder.weights import dequantise, quantise


@pytest.fixture
def pieces(tiny_encoder):
    return PieceEncoder(Tokenizer.from_file(str(tiny_encoder / "tokenizer.json")), window=32)


def spelled(pieces, words):
    ids = pieces.batch(list(pieces.windows(words))).ids[0]
    return [pieces.tokenizer.id_to_token(each) for each in ids]


def test_a_word_is_the_mean_of_its_pieces_without_its_punctuation(pieces):
    words = ["Prices", "up,", "\u200b"]
    assert spelled(pieces, words) == ["[CLS]", "prices", "u", "##p", ",", "[UNK]", "[SEP]"]
    assert pieces.batch(list(pieces.windows(words))).pooling[0].tolist() == [
        [0, 1, 0, 0, 0, 0, 0],
        [0, 0, 0.5, 0.5, 0, 0, 0],
        [0, 0, 0, 0, 0, 1, 0],
    ]


def test_raw_and_pre_split_spellings_give_the_same_pieces(pieces):
    assert spelled(pieces, ["‘", "can’t", "”"]) == spelled(pieces, ['"', "ca", "n't", '"'])


def test_users_cannot_write_special_tokens(pieces):
    assert spelled(pieces, ["[SEP]"]).count("[SEP]") == 1


@pytest.mark.parametrize("word", ["the", "cats", "x" * 90])
@pytest.mark.parametrize("count", [0, 1, 30, 31, 200])
def test_windows_answer_for_each_word_once_and_fit(pieces, word, count):
    windows = list(pieces.windows([word] * count))
    assert [position for window in windows for position in window.kept] == list(range(count))
    for window in windows:
        assert window.length <= 32
        assert (
            window.start <= window.kept.start < window.kept.stop <= window.start + len(window.words)
        )


def test_inner_windows_have_context_on_both_sides(pieces):
    for window in list(pieces.windows(["the"] * 200))[1:-1]:
        assert window.kept.start - window.start >= 7
        assert window.start + len(window.words) - window.kept.stop >= 7


def test_batches_hold_like_lengths():
    assert list(like_length_batches([9, 2, 30, 3, 10], pieces=20)) == [[1, 3], [0, 4], [2]]


def test_batches_for_integers_need_no_padding():
    assert list(equal_length_batches([4, 9, 4, 30, 4, 4], pieces=10)) == [[3], [1], [0, 4], [2, 5]]


def test_robertas_pieces_are_those_of_running_text(tiny_roberta):
    tokenizer = Tokenizer.from_file(str(tiny_roberta / "tokenizer.json"))
    pieces = PieceEncoder(tokenizer, window=32)
    ids = pieces.batch(list(pieces.windows(["prices", "soared", ",", "it", "'s", "ice", "."]))).ids
    assert tokenizer.decode(ids[0], False) == "<s> prices soared, it's ice.</s>"


def test_two_products_of_a_byte_and_a_weight_fit_in_16_bits():
    stored = quantise({"encoder.w": np.array([[3, -3, 1]], np.float32)})
    assert stored["encoder.w"].tolist() == [[63, -63, 21]]  # 2 * 255 * 63 < 32,768


def test_each_row_is_rounded_on_its_own_scale():
    weights = {
        "encoder.embeddings.w": np.array([[127, -50.4], [0.00127, 0.0005], [0, 0]], np.float32)
    }
    stored = quantise(weights)
    assert stored["encoder.embeddings.w"].tolist() == [[127, -50], [127, 50], [0, 0]]
    assert dequantise(stored)["encoder.embeddings.w"] == pytest.approx(
        np.array([[127, -50], [0.00127, 0.0005], [0, 0]])
    )
