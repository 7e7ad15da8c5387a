"""Tagged sentences to output. A writer has `write`, for each sentence in order, and `close`."""

from typing import Protocol

from nonliteral.inputs import InputText
from nonliteral.records import Sentence

__all__: list[str] = []


class Writer(Protocol):
    """One output format."""

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        """Write a document's sentence. `number` counts from 0 in each document."""

    def close(self) -> None:
        """Finish the output, leaving the file open."""
