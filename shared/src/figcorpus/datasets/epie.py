"""EPIE's formal idioms (Saxena and Paul, 2020)."""

import re

from figcorpus.datasets.files import data_path, parsing, read_lines
from figcorpus.datasets.records import IdiomPassage


@parsing("idioms/epie")
def load_epie() -> list[IdiomPassage]:
    """Load the sentences. Some are also in MAGPIE, so labels there may have been trained on."""
    columns = [
        read_lines(data_path(f"idioms/epie/Formal_Idioms_{name}.txt"))
        for name in ("Words", "Tags", "Candidates", "Labels")
    ]
    passages = []
    for text, tags, idiom, label in zip(*columns, strict=True):
        words = zip(re.finditer(r"\S+", text), tags.split(), strict=True)
        spans = tuple(word.span() for word, tag in words if tag != "O")
        passages.append(IdiomPassage(text=text, idiom=idiom, spans=spans, figurative=label == "1"))
    return passages
