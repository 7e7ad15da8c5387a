"""Metaphor tagging: a label for each word of a sentence."""

from typing import TYPE_CHECKING

from seq_metaphor.encoder.model import EncoderModel, WordScores

if TYPE_CHECKING:
    from seq_metaphor.geb.estimator import GEBTagger

__all__ = ["EncoderModel", "GEBTagger", "WordScores"]


def __getattr__(name: str) -> object:
    # scikit-learn takes a second to import, which tagging with an encoder should not wait for.
    if name == "GEBTagger":
        from seq_metaphor.geb.estimator import GEBTagger

        return GEBTagger
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
