"""Metaphor tagging: a label for each word of a sentence."""

from seq_metaphor.encoder.model import EncoderModel, WordScores

__all__ = ["EncoderModel", "WordScores"]
