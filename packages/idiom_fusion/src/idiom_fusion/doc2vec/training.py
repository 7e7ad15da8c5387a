"""Training doc2vec, on a corpus too large for memory or on a few passages."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from figcorpus import InputError
from idiom_fusion.doc2vec.articles import list_files, read_articles
from idiom_fusion.doc2vec.model import GENSIM_SETTINGS, Doc2VecModel
from idiom_fusion.doc2vec.requirement import require_gensim
from idiom_fusion.terms import content_words, terms

_LONGEST = 10_000  # gensim ignores the rest of a longer document.
# A term is subsampled above this share of the text or, in a small text, above this count.
_FREQUENT_SHARE, _FREQUENT_COUNT = 1e-4, 200


def train_doc2vec(
    source: str | os.PathLike[str],
    *,
    dimensions: int = 200,
    epochs: int = 10,
    min_count: int = 5,
    workers: int = 1,
    random_state: int = 0,
    progress: bool = True,
) -> Doc2VecModel:
    """Train paragraph vectors, and word vectors with them.

    The text is streamed, through a temporary file of its terms. Memory holds the vocabulary and
    a vector for each document.

    Args:
        source: A Wikipedia dump (``.xml`` or ``.xml.bz2``), wikiextractor's ``<doc>`` blocks,
            plain text with blank lines between documents, or a folder of these.
        dimensions: The length of a vector.
        epochs: Passes over the text.
        min_count: Rarer terms are left out.
        workers: Threads. They race, so only a single one gives the same model twice.
        random_state: The seed.
        progress: Show a bar, if standard error is a terminal.

    Raises:
        InputError: gensim is missing, or the source cannot be read or has too little text.
    """
    require_gensim()
    size = sum(path.stat().st_size for path in list_files(source))
    style: dict[str, Any] = {"unit": "B", "unit_scale": True, "disable": None if progress else True}
    with tempfile.TemporaryDirectory() as folder:
        path, length = Path(folder) / "terms.txt", 0
        with path.open("wb") as file, tqdm(desc="Reading", total=size, **style) as bar:
            for article in read_articles(source, bar.update):
                kept = terms(content_words(article))
                file.write(" ".join(kept).encode() + b"\n")
                length += len(kept)
        total = (1 + epochs) * path.stat().st_size
        with tqdm(desc="Training doc2vec", total=total, **style) as bar:
            model = _train(
                _TermFile(path, bar),
                vector_size=dimensions,
                epochs=epochs,
                min_count=min_count,
                sample=max(_FREQUENT_SHARE, _FREQUENT_COUNT / (_FREQUENT_COUNT + 1 + length)),
                dbow_words=1,
                workers=workers,
                seed=random_state,
            )
    if not model.vocabulary:
        raise InputError(
            f"{source} has no word that occurs {min_count} times. "
            "Give more text, or a lower min_count."
        )
    return model


def train_on_passages(
    documents: Sequence[Sequence[str]], *, dimensions: int, epochs: int, seed: int
) -> Doc2VecModel:
    """Train on a few passages, keeping every term because there is so little text."""
    tagged = [_tagged(document, tag) for tag, document in enumerate(documents)]
    settings = {"min_count": 1, "sample": 0, "workers": 1, "alpha": 0.05}
    return _train(tagged, vector_size=dimensions, epochs=epochs, seed=seed, **settings)


def _tagged(words: Sequence[str], tag: int) -> Any:
    return require_gensim().models.doc2vec.TaggedDocument(words, [tag])


def _train(documents: Iterable[Any], **settings: Any) -> Doc2VecModel:
    model = require_gensim().models.Doc2Vec(**GENSIM_SETTINGS, **settings)
    model.build_vocab(documents)
    if len(model.wv):
        model.train(documents, total_examples=model.corpus_count, epochs=model.epochs)
    return Doc2VecModel(
        vocabulary=list(model.wv.index_to_key),
        counts=np.asarray(model.wv.expandos.get("count", ()), np.int64),
        output_weights=model.syn1neg,
        word_vectors=model.wv.vectors if model.dbow_words else None,
        sample=model.sample,
    )


class _TermFile:
    """Streams a file of one document a line. gensim reads it for the vocabulary and each epoch."""

    def __init__(self, path: Path, bar: "tqdm[Any]") -> None:
        self._path = path
        self._bar = bar

    def __iter__(self) -> Iterator[Any]:
        with self._path.open("rb") as file:
            for tag, line in enumerate(file):
                words = line.decode().split()
                for start in range(0, len(words), _LONGEST):
                    yield _tagged(words[start : start + _LONGEST], tag)
                self._bar.update(len(line))
