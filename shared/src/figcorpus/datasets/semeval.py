"""SemEval-2013 task 5b (Korkontzelos et al., 2013): idioms in passages from the web."""

import re

from figcorpus.datasets.files import check_choice, data_path, parsing, read_lines
from figcorpus.datasets.records import IdiomPassage

_SPLITS = ("train", "dev", "test")
_TASKS = ("lexsample", "allwords")


@parsing("idioms/semeval2013_5b")
def load_semeval(split: str = "all", *, task: str = "all") -> list[IdiomPassage]:
    """Load the passages, repeated ones included, without those labelled "both".

    Args:
        split: "train", "dev", "test" or "all".
        task: "lexsample" (Liu and Hwa's ten idioms, the same in each split), "allwords" (55
            others, each in one split only) or "all".
    """
    check_choice("SemEval split", split, (*_SPLITS, "all"))
    check_choice("SemEval task", task, (*_TASKS, "all"))
    passages = []
    for each_task in _TASKS if task == "all" else [task]:
        for each_split in _SPLITS if split == "all" else [split]:
            path = data_path(f"idioms/semeval2013_5b/subtask5b_en_{each_task}_{each_split}.txt")
            for line in read_lines(path):
                _, idiom, label, marked = line.split("\t")
                if label != "both":
                    passages.append(_passage(marked, idiom, label == "figuratively"))
    return passages


def _passage(marked: str, idiom: str, figurative: bool) -> IdiomPassage:
    text = ""
    spans = []
    for index, piece in enumerate(re.split(r"</?b>", marked)):
        if index % 2:
            spans.append((len(text), len(text) + len(piece)))
        text += piece
    return IdiomPassage(text=text, idiom=idiom, spans=tuple(spans), figurative=figurative)
