"""MOH-X and TroFi: sentences with one labelled verb."""

import re
from collections.abc import Sequence

from figcorpus.datasets.files import check_choice, parsing, read_table
from figcorpus.datasets.records import TargetWord
from figcorpus.lemmas import base_forms

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
_BRACKET = re.compile(r"-[LR][RC]B-")


@parsing("metaphor/mohx")
def load_mohx() -> list[TargetWord]:
    """Load MOH-X (Mohammad et al., 2016; Shutova et al., 2016). It has no official folds."""
    rows = read_table("metaphor/mohx/MOH-X_formatted_svo_cleaned.csv")
    return [_target(row, row["label"] == "1") for row in rows]


@parsing("metaphor/trofi")
def load_trofi(labels: str = "human") -> list[TargetWord]:
    """Load TroFi (Birke and Sarkar, 2006), repeated rows included, as papers use it.

    Args:
        labels: "human" for the annotators' labels, or "cluster" for those that the original
            system's clustering gave, which most papers report on.
    """
    check_choice("TroFi labelling", labels, ("human", "cluster"))
    rows = read_table("metaphor/trofi/TroFi_formatted_all3737.csv")
    if labels == "cluster":
        return [_target(row, row["label"] == "1") for row in rows]
    # The two label columns of this file are named the wrong way round.
    annotated = read_table("metaphor/trofi/TroFi_annotated.csv")
    return [
        _target(row, other["cluster_label"] == "N")
        for row, other in zip(rows, annotated, strict=True)
    ]


def _target(row: dict[str, str], metaphor: bool) -> TargetWord:
    words = tuple(_unescape(word) for word in row["sentence"].split())
    position = _verb_position(words, row["verb"], int(row["verb_idx"]))
    return TargetWord(words=words, position=position, metaphor=metaphor)


def _unescape(word: str) -> str:
    bracket = _BRACKET.match(word)
    return _BRACKETS[bracket[0]] if bracket else word


def _verb_position(words: Sequence[str], verb: str, stated: int) -> int:
    """Return the stated position or, where that misses the verb, the verb's nearest form."""
    forms = [
        position
        for position, word in enumerate(map(str.lower, words))
        if word.startswith(verb) or verb in base_forms(word, "VERB")
    ]
    return min(forms, key=lambda position: abs(position - stated), default=stated)
