"""The corpus layer: records with offsets, segmentation, text files and research data sets."""

from figcorpus.errors import InputError
from figcorpus.plaintext import read_text
from figcorpus.records import Sentence, Word
from figcorpus.sentences import split_sentences
from figcorpus.words import split_words

__all__ = ["InputError", "Sentence", "Word", "read_text", "split_sentences", "split_words"]
