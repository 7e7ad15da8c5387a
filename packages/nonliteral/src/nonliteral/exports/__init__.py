"""Reading back what ``tag`` and the report wrote, with the labels as people have left them."""

from collections.abc import Iterator

from figcorpus import InputError, read_text
from nonliteral.exports import jsonl
from nonliteral.exports.entries import Tagged, in_documents

__all__: list[str] = []


def is_export(path: str) -> bool:
    """Tell whether a file holds labels. One that cannot be read does not."""
    try:
        return jsonl.is_labelled(read_text(path))
    except InputError:
        return False


def read_export(path: str) -> Iterator[Tagged]:
    """Yield a labelled file's sentences. Their documents have no `text`."""
    return in_documents(jsonl.read_entries(read_text(path), path))
