import pytest

from figcorpus import InputError
from seq_metaphor.abstractness import read_abstractness
from seq_metaphor.channels._vector_files import read_vectors


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"9" * 5000 + b" 2\n", "line 1: the header's numbers are too large"),
        (b"0 9999999999999999999\n", "line 1: the header's numbers are too large"),
        (b"1 999999999\n", "line 1: the header's numbers are too large"),
        (b"1 2\nice \0\0\0\0\0\xff\xff\xff", "the vector of 'ice' is not all numbers"),
    ],
    ids=["count", "width", "gigabytes", "nan"],
)
def test_damaged_binary_vectors_are_explained(tmp_path, content, message):
    (tmp_path / "a.bin").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.bin.*{message}"):
        list(read_vectors(tmp_path / "a.bin", None))


def test_concreteness_off_its_scale_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("Word,Conc.M\nice,4.9\nhope,15\n")
    with pytest.raises(InputError, match=r"a\.csv, line 3: Conc\.M is 15"):
        read_abstractness(tmp_path / "a.csv")
