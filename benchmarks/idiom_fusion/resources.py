"""What the benchmark computes once and keeps in the cache: doc2vec, and the encoders' vectors."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import safetensors.numpy

import nonliteral
from figcorpus import read_text
from figcorpus.atomic import replacing_path
from figcorpus.caches import cache_folder
from figcorpus.datasets.files import data_path
from idiom_fusion import Doc2VecModel, Encoder, train_doc2vec

CACHE = cache_folder() / "idiom-benchmark"


@cache
def wikipedia_doc2vec() -> Doc2VecModel:
    folder = CACHE / "doc2vec"
    if not folder.exists():
        train_doc2vec(data_path("wikipedia/good_articles")).save(folder)
    return Doc2VecModel.load(folder)


def wikipedia_sentences() -> list[str]:
    paths = sorted(data_path("wikipedia/good_articles").glob("wiki_*"))
    pieces = (piece for path in paths for piece in re.split(r"(?<=[.!?]) |\n", read_text(path)))
    return [piece for piece in pieces if 8 <= piece.count(" ") <= 60 and "<doc" not in piece]


@cache
def small() -> Encoder:
    return nonliteral.load().encoder


def _small_version() -> str:
    """Keep an earlier small's vectors from being used. Its config holds its checksums."""
    config = files(nonliteral).joinpath("models/small/config.json").read_bytes()
    return f"-{zlib.crc32(config):08x}"


@cache
def roberta() -> Encoder:
    from seq_metaphor.channels import Bert

    return Bert("FacebookAI/roberta-base", layer=9)


class StoredEncoder:
    """Keeps one idiom's vectors in a file, and opens the encoder only for those it lacks."""

    def __init__(self, open_encoder: Callable[[], Encoder], name: str) -> None:
        self._open = open_encoder
        version = _small_version() if open_encoder is small else ""
        self._path = CACHE / f"{open_encoder.__name__}{version}-{name}.safetensors"
        self._vectors = safetensors.numpy.load_file(self._path) if self._path.exists() else {}

    def __deepcopy__(self, memo: object) -> "StoredEncoder":
        return self

    def embed(self, sentences: Sequence[Sequence[str]]) -> list:
        missing = [words for words in sentences if " ".join(words) not in self._vectors]
        if missing:
            for words, vectors in zip(missing, self._open().embed(missing), strict=True):
                self._vectors[" ".join(words)] = vectors.copy()
            with replacing_path(self._path) as draft:
                safetensors.numpy.save_file(self._vectors, draft)
        return [self._vectors[" ".join(words)] for words in sentences]
