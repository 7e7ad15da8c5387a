import random
import zlib

import numpy as np
import pytest

from idiom_fusion import Usage, train_doc2vec

TALK = "joke party guest laughter meeting stranger conversation smile tension host ease".split()
WINTER = "ship pond hammer frost harbour lake axe snow winter river ice".split()


def passages(count, seed):
    """Alternate figurative and literal uses, whose contexts share no word."""
    draw = random.Random(seed).sample
    labels = [row % 2 == 0 for row in range(count)]
    words = [draw(TALK if figurative else WINTER, 6) for figurative in labels]
    marked = [f"{' '.join(each[:3])} [broke the ice] {' '.join(each[3:])}." for each in words]
    return [Usage.from_marked(text, "break the ice") for text in marked], labels


@pytest.fixture(scope="session")
def train():
    return passages(24, seed=0)


@pytest.fixture(scope="session")
def unseen():
    return passages(10, seed=1)


@pytest.fixture(scope="session")
def doc2vec(tmp_path_factory):
    """Vectors in which the idiom's own words belong with winter."""
    draw = random.Random(0).choices
    topics = (TALK, [*WINTER, "break"])
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text("\n\n".join(" ".join(draw(topics[i % 2], k=80)) for i in range(600)))
    return train_doc2vec(path, dimensions=16, epochs=15)


class MixingEncoder:
    """Gives each word a random vector of its own, plus the mean of its sentence's."""

    def __init__(self, salt=0):
        self.salt = salt
        self.sentences_read = 0

    def embed(self, sentences):
        self.sentences_read += len(sentences)
        alone = [np.array([self._vector(word) for word in words]) for words in sentences]
        return [vectors + vectors.mean(axis=0) for vectors in alone]

    def _vector(self, word):
        return np.random.default_rng(zlib.crc32(word.encode(), self.salt)).random(48, np.float32)


@pytest.fixture
def encoder():
    return MixingEncoder()
