"""Sentences in groups that are worth a pass of the encoder, and that fit in bounded memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from figcorpus import Sentence

Key = TypeVar("Key")
Chunk = list[tuple[Key, Sentence]]

CHARACTERS_A_WORD = 200  # So many take about the memory of one tagged word.
# The first chunk is small, so that results begin at once. Larger ones fill their batches better.
_FIRST_CHUNK_WORDS = 1024


def weight(sentence: Sentence) -> int:
    """Return the work and the memory that a sentence takes, in words."""
    return len(sentence.words) + 2 + len(sentence.text) // CHARACTERS_A_WORD


def in_chunks(
    items: Iterable[tuple[Key, Sentence]], most: int, weigh: Callable[[Key], int] | None = None
) -> Iterator[Chunk[Key]]:
    """Yield chunks that grow to about `most` words. If `items` fails, what it gave comes first."""
    chunk = []
    words, limit = 0, _FIRST_CHUNK_WORDS
    try:
        for key, sentence in items:
            chunk.append((key, sentence))
            words += weight(sentence) + (weigh(key) if weigh else 0)
            if words >= limit:
                yield chunk
                chunk, words, limit = [], 0, min(4 * limit, most)
    except Exception:
        yield chunk
        raise
    if chunk:
        yield chunk
