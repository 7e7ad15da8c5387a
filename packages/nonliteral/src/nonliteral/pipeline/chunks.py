"""Records in chunks that are large enough to batch well, and small enough to bound memory."""

from collections.abc import Iterable, Iterator

from nonliteral.records.record import Untagged, weight

# The first chunk is small, so that results begin at once. Larger ones fill their batches better.
_FIRST_CHUNK_WORDS = 1024


def in_chunks(records: Iterable[Untagged], most: int) -> Iterator[list[Untagged]]:
    """Yield chunks that grow to about `most` words. If reading fails, yield what was read first."""
    chunk = []
    words, limit = 0, _FIRST_CHUNK_WORDS
    try:
        for record in records:
            chunk.append(record)
            words += weight(record)
            if words >= limit:
                yield chunk
                chunk, words, limit = [], 0, min(4 * limit, most)
    except Exception:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk
