"""Static word vectors from a file, or from gensim."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from figcorpus import InputError
from figcorpus.spelling import plain_spelling
from seq_metaphor.channels._vector_store import VectorStore
from seq_metaphor.channels.base import Matrix, StaticChannel, file_facts


class Glove(StaticChannel):
    """Static word vectors.

    A word is looked up as written, then with plain quotes and ligatures, then in lower case. One
    that is still unknown gets zeros. A file is converted into the cache when it is first used.

    Args:
        source: A GloVe or word2vec file (text or ``.bin``; plain, gzip or zip), gensim's
            `KeyedVectors`, or a dict from words to vectors.
        member: The file to read in a zip archive that holds several.
    """

    def __init__(self, source: Any, *, member: str | None = None) -> None:
        self.source = source
        self.member = member

    @property
    def width(self) -> int:
        if store := self._store():
            return int(store.matrix.shape[1])
        return len(self._table()[next(iter(self.words_in_memory()))])

    def words_in_memory(self) -> Sequence[str]:
        """Return the vocabulary of a source that is not a file. A saved model holds its vectors."""
        if isinstance(self.source, str | os.PathLike):
            return ()
        table = self._table()
        return table.index_to_key if hasattr(table, "index_to_key") else list(table)

    def vectors(self, words: Sequence[str]) -> Matrix:
        matrix = np.zeros((len(words), self.width), np.float32)
        store = self._store()
        waiting = dict(enumerate(words))
        for respell in (str, plain_spelling, str.lower):
            waiting = {position: respell(word) for position, word in waiting.items()}
            if store:
                rows = zip(waiting, store.rows(list(waiting.values())), strict=True)
                found = {position: store.matrix[row] for position, row in rows if row >= 0}
            else:
                table = self._table()
                # FastText makes up a vector for any word, which a saved model could not.
                known = getattr(table, "key_to_index", table)
                found = {p: table[word] for p, word in waiting.items() if word in known}
            for position, vector in found.items():
                matrix[position] = vector
                del waiting[position]
        return matrix

    def _store(self) -> VectorStore | None:
        if not isinstance(self.source, str | os.PathLike):
            return None
        return _shared_store(file_facts(Path(self.source).expanduser(), "glove"), self.member)

    def _table(self) -> Any:
        table = getattr(self.source, "wv", self.source)  # A gensim model holds its vectors in wv.
        if not (hasattr(table, "index_to_key") or hasattr(table, "keys")) or not len(table):
            raise InputError("Glove takes a file's path, gensim's vectors or a dict of vectors.")
        return table


@lru_cache(maxsize=8)
def _shared_store(facts: tuple[str, int, int], member: str | None) -> VectorStore:
    return VectorStore(Path(facts[0]), member)
