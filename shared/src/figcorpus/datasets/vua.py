"""The VU Amsterdam Metaphor Corpus (Steen et al., 2010) in its four usual forms."""

import ast

from figcorpus.datasets.files import check_choice, data_path, parsing, read_lines, read_table
from figcorpus.datasets.records import LabelledSentence, TargetWord
from figcorpus.datasets.vua_spelling import repaired_words

_SPLITS = ("train", "val", "test")


def is_unannotated(text_id: str, sentence_id: str) -> bool:
    """Tell whether a sentence is in the stretch that was never annotated, so reads as literal."""
    return text_id == "b1g-fragment02" and 766 <= int(sentence_id.rstrip("a")) <= 1484


@parsing("metaphor/vua18")
def load_vua(split: str, *, unannotated: bool = False) -> list[LabelledSentence]:
    """Load Gao et al.'s (2018) split, with a label and a part of speech for every word.

    Args:
        split: "train", "val" or "test". Val shares its texts with train; test does not.
        unannotated: Keep the stretch that was never annotated, as published systems do.
    """
    check_choice("VUA split", split, _SPLITS)
    name = f"metaphor/vua18/VUA_seq_formatted_{split}.csv"
    return [
        LabelledSentence(
            words=repaired_words(row["sentence"]),
            labels=tuple(map(bool, ast.literal_eval(row["label_seq"]))),
            tags=tuple(ast.literal_eval(row["pos_seq"])),
            text_id=row["txt_id"],
            sentence_id=row["sen_ix"],
            genre=row["genre"],
        )
        for row in read_table(name, _encoding(split))
        if unannotated or not is_unannotated(row["txt_id"], row["sen_ix"])
    ]


@parsing("metaphor/vua_verb")
def load_vua_verbs(split: str, *, unannotated: bool = False) -> list[TargetWord]:
    """Load the verb targets in `load_vua`'s sentences. Where labels differ, these are right."""
    sentences = {
        (sentence.text_id, sentence.sentence_id): sentence.words
        for sentence in load_vua(split, unannotated=True)
    }
    name = "train_noVAL" if split == "train" else split
    return [
        TargetWord(
            words=sentences[row["text_idx"], row["sentence_idx"]],
            position=int(row["verb_idx"]),
            metaphor=row["label"] == "1",
            text_id=row["text_idx"],
            sentence_id=row["sentence_idx"],
        )
        for row in read_table(f"metaphor/vua_verb/VUA_formatted_{name}.csv", _encoding(split))
        if unannotated or not is_unannotated(row["text_idx"], row["sentence_idx"])
    ]


@parsing("metaphor/vua_shared_task")
def load_vua_shared_task(split: str, *, unannotated: bool = False) -> list[LabelledSentence]:
    """Load the whole corpus as Leong et al. (2018) split it, in reading order, without empty rows.

    Its "train" holds both the train and the val sentences of `load_vua`. It has all its
    punctuation, but no tags or genres.
    """
    check_choice("split of the VUA shared task", split, ("train", "test"))
    sentences = []
    for row in read_table(f"metaphor/vua_shared_task/vuamc_corpus_{split}.csv", _encoding(split)):
        marked = repaired_words(row["sentence_txt"])
        if marked and (unannotated or not is_unannotated(row["txt_id"], row["sentence_id"])):
            sentences.append(
                LabelledSentence(
                    words=tuple(word.replace("M_", "") for word in marked),
                    labels=tuple("M_" in word for word in marked),
                    text_id=row["txt_id"],
                    sentence_id=row["sentence_id"],
                )
            )
    return sentences


@parsing("metaphor/vua20")
def load_vua20() -> list[TargetWord]:
    """Load the 2020 shared task's test targets: the content words of the test texts."""
    targets = []
    for line in read_lines(data_path("metaphor/vua20/test.tsv"))[1:]:
        index, label, sentence, _, _, position = line.split("\t")
        text_id, sentence_id = index.split()
        targets.append(
            TargetWord(
                words=tuple(sentence.split()),
                position=int(position),
                metaphor=label == "1",
                text_id=text_id,
                sentence_id=sentence_id,
            )
        )
    return targets


def _encoding(split: str) -> str:
    return "utf-8" if split == "test" else "latin-1"
