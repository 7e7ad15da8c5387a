"""What ``DATA`` on the command line can name."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from figcorpus import InputError, datasets
from figcorpus.datasets import IdiomPassage, LabelledSentence, TargetWord
from nonliteral.datasets.labelled import read_passages

Row = LabelledSentence | TargetWord | IdiomPassage
Rows = Sequence[Row]  # All of one kind.

# Whole texts of each genre, which training never sees. VUA's "val" split shares its texts with
# "train", so its scores run high.
_DEVELOPMENT_TEXTS = frozenset(
    """
    a1f-fragment12 a1g-fragment26 a1p-fragment01 a1p-fragment03 a3p-fragment09 ac2-fragment06
    ahl-fragment02 ea7-fragment03 kbh-fragment01 kbh-fragment03 kbh-fragment41 kbw-fragment11
    """.split()
)


def _vua(split: str) -> list[LabelledSentence]:
    """Train and dev are the shared task's texts, which have all their punctuation."""
    if split in ("val", "test"):
        return datasets.load_vua(split)
    tagged = datasets.load_vua("train") + datasets.load_vua("val")
    twins = {(twin.text_id, twin.sentence_id): twin for twin in tagged}
    return [
        _with_tags(sentence, twins.get((sentence.text_id, sentence.sentence_id)))
        for sentence in datasets.load_vua_shared_task("train")
        if (sentence.text_id in _DEVELOPMENT_TEXTS) == (split == "dev")
    ]


def _with_tags(sentence: LabelledSentence, twin: LabelledSentence | None) -> LabelledSentence:
    """Take the tags of the same sentence in VUA-18. A word that it lacks gets an empty tag."""
    if twin is None or twin.tags is None:
        return sentence
    tags = [""] * len(sentence.words)
    matcher = SequenceMatcher(None, twin.words, sentence.words, autojunk=False)
    for there, here, size in matcher.get_matching_blocks():
        tags[here : here + size] = twin.tags[there : there + size]
    return replace(sentence, tags=tuple(tags))


# A model-written literal and figurative sentence for each of many idioms.
_PAIRS = Path(__file__).parents[1] / "training" / "pairs.tsv"
# A data set's first split is the one to evaluate on.
_DATA_SETS: dict[str, tuple[tuple[str, ...], Callable[[str], Rows]]] = {
    "vua": (("test", "dev", "val", "train"), _vua),
    "vua-verbs": (("test", "val", "train"), datasets.load_vua_verbs),
    "vua-shared-task": (("test", "train"), datasets.load_vua_shared_task),
    "vua20": (("test",), lambda _: datasets.load_vua20()),
    "mohx": (("all",), lambda _: datasets.load_mohx()),
    "trofi": (("human", "cluster"), datasets.load_trofi),
    "semeval": (("test", "dev", "train", "all"), datasets.load_semeval),
    "magpie": (("test", "dev", "train"), datasets.load_magpie),
    "pairs": (("train",), lambda _: read_passages(_PAIRS)),
    "vnc": (("all",), lambda _: datasets.load_vnc()),
    "epie": (("all",), lambda _: datasets.load_epie()),
}


@dataclass(frozen=True)
class DataSet:
    """One split of a research data set."""

    name: str
    split: str

    def __str__(self) -> str:
        return f"{self.name}:{self.split}"

    def rows(self) -> Rows:
        """Load it."""
        return _DATA_SETS[self.name][1](self.split)


def parse_data(argument: str, *, default_split: str = "") -> DataSet | str:
    """Return the data set that an argument names, or else the argument, as a file's path."""
    name, _, split = argument.lower().partition(":")
    if name not in _DATA_SETS:
        if os.path.lexists(argument) or any(mark in argument for mark in "./\\"):
            return argument
        raise InputError(
            f'"{argument}" is neither a data set nor a file. '
            f"The data sets are {', '.join(_DATA_SETS)}."
        )
    splits = _DATA_SETS[name][0]
    if split and split not in splits:
        raise InputError(f'{name} has no split "{split}". Choose from {", ".join(splits)}.')
    return DataSet(name, split or (default_split if default_split in splits else splits[0]))
