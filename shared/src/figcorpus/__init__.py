"""The corpus layer: records with offsets, segmentation, file readers and research data sets."""

from figcorpus.documents import InputText
from figcorpus.errors import InputError
from figcorpus.plaintext import read_text
from figcorpus.readers import read_documents
from figcorpus.records import Sentence, Word
from figcorpus.sentences import split_sentences
from figcorpus.words import split_words

__all__ = [
    "InputError",
    "InputText",
    "Sentence",
    "Word",
    "read_documents",
    "read_text",
    "split_sentences",
    "split_words",
]
