"""VNC-Tokens (Cook et al., 2008), as Fakharian and Cook (2021) prepared it."""

import re

from figcorpus.datasets.files import parsing, read_table
from figcorpus.datasets.records import IdiomPassage
from figcorpus.lemmas import base_forms


@parsing("idioms/vnc_tokens")
def load_vnc() -> list[IdiomPassage]:
    """Load each sentence once, though the files repeat it in ten resampled splits.

    The files name a verb and a noun, but not their places: the closest pair is marked.
    """
    rows = {
        (row["sentence"], row["mwe"], row["label"]): None
        for part in ("Train", "Test")
        for row in read_table(f"idioms/vnc_tokens/TEST-{part}.csv")
    }
    return [_passage(text, *pair.split("_"), figurative=label == "I") for text, pair, label in rows]


def _passage(text: str, verb: str, noun: str, *, figurative: bool) -> IdiomPassage:
    pairs = [(v, n) for v in _places(text, verb, "VERB") for n in _places(text, noun, "NOUN")]
    closest = min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]))
    return IdiomPassage(
        text=text, idiom=f"{verb} {noun}", spans=tuple(sorted(closest)), figurative=figurative
    )


def _places(text: str, lemma: str, tag: str) -> list[tuple[int, int]]:
    return [
        word.span()
        for word in re.finditer(r"[A-Za-z]+", text)
        if lemma in (word[0].lower(), *base_forms(word[0].lower(), tag))
    ]
