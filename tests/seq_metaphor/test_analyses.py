import numpy as np
import pytest

from figcorpus import InputError
from seq_metaphor.abstractness import Abstractness, read_abstractness
from seq_metaphor.analyses import mean_cosine, mean_distance, metaphor_literal_pairs
from seq_metaphor.channels import Glove


def test_a_pair_is_drawn_for_each_form_that_has_both_labels():
    sentences = [["wash", "up"], ["Wash", "up", "wash"], ["up"]]
    pairs = metaphor_literal_pairs(sentences, [[0, 0], [1, 0, 1], [None]])
    assert pairs == [("wash", (1, 2), (0, 0))]


def test_the_mean_cosine_is_over_matching_rows():
    assert mean_cosine([[1, 0], [3, 4], [0, 0]], [[0, 2], [4, 3], [1, 1]]) == pytest.approx(
        0.96 / 3
    )


def test_rotation_removes_a_turn_but_not_a_stretch():
    source, turned = np.array([[1, 0], [0, 2]]), np.array([[0, 1], [-2, 0]])
    assert mean_distance(source, turned) == pytest.approx(0, abs=1e-6)
    assert mean_distance(source, turned, rotate=False) == pytest.approx(1.5 * 2**0.5)
    assert mean_distance(source, 3 * turned) == pytest.approx((2 + 4) / 2)


def test_the_narrower_channel_is_padded_with_zeros():
    assert mean_distance([[5]], [[3, 4]], rotate=False) == pytest.approx(20**0.5)
    assert mean_distance([[5]], [[3, 4]]) == pytest.approx(0, abs=1e-6)


def test_a_gap_takes_the_score_of_the_listed_word_at_the_smallest_angle():
    vectors = Glove({"ski": [100, 0], "purism": [0, 0.1], "dogma": [1, 2]})
    scores = {"ski": 0.25, "Purism": 0.97, "unplaced": 0.1}
    found = Abstractness(scores, vectors)(["Ski", "dogma", "unplaced", "zzz"])
    assert found.tolist() == [0.25, 0.97, 0.1, 0.5]
    assert Abstractness(scores)(["dogma"]).tolist() == [0.5]


@pytest.mark.parametrize(
    "data",
    [
        b"ice cream\t0.25\nnull\t1\n",
        b"ice cream 0.25\nnull 1",
        b"ice cream 0,25\nnull 1,0",
        b"ice cream, 0.25\nnull, 1",
        b"entry\trating\nice cream\t0.25\nnull\t1\n",
        b"My list\n,word,freq,abstractness\n0,ice cream,70,0.25\n1,null,9,1\n",
        b'word,score\r\n"ice cream",0.25\r\n,\r\nnull,1\r\n',
        "Word;Score\r\nice cream;0,25\r\nnull;1\r\n".encode("utf-8-sig"),
        "ice cream\t0.25\r\nnull\t1\r\n".encode("utf-16"),
        b"Word\tBigram\tConc.M\nice cream\t1\t4\nnull\t0\t1\n",
    ],
)
def test_lists_are_read_as_people_save_them(tmp_path, data):
    (tmp_path / "list").write_bytes(data)
    assert read_abstractness(tmp_path / "list") == {"ice cream": 0.25, "null": 1}


def test_another_scale_is_brought_into_range_and_a_bad_line_is_named(tmp_path):
    path = tmp_path / "list.tsv"
    path.write_text("a\t100\nb\t250\nc\t700\n")
    with pytest.warns(UserWarning, match=r'to 700 \("c"\)'):
        assert read_abstractness(path) == {"a": 0, "b": 0.25, "c": 1}
    for text, line in [
        ("a\t0.1\n\nb\thigh\n", 3),
        ("a\t0.1x\nb\t0.2\n", 1),
        ("a,70,0.1\nb,9,0.2\n", 1),
        ("a 70 0.1\nb 9 0.2\n", 2),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=rf"list\.tsv, line {line}"):
            read_abstractness(path)
