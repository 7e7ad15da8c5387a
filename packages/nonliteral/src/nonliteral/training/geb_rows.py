"""The sentences that a GEB tagger learns from."""

from collections.abc import Sequence
from dataclasses import replace

from figcorpus import InputError
from figcorpus.datasets import LabelledSentence, TargetWord, load_vua
from nonliteral.datasets.labelled import read_labelled
from nonliteral.datasets.named import DataSet, parse_data
from nonliteral.models import model_folder
from nonliteral.models.geb import tagged
from seq_metaphor import EncoderModel

Pairs = tuple[list[list[tuple[str, str]]], list[tuple[bool, ...]]]
VUA = DataSet("vua", "train")
_OVERLAPS = {
    "vua": "vua:train vua:val vua:dev vua-verbs:train vua-verbs:val vua-shared-task:train".split(),
    "mohx": ["mohx:all"],
    "trofi": ["trofi:human", "trofi:cluster"],
}


def parse_geb_data(arguments: Sequence[str]) -> list[DataSet | str]:
    """Accept labelled files, and the three data sets that the paper trains on."""
    sources = [parse_data(argument, default_split="train") for argument in arguments]
    for source in sources:
        if isinstance(source, DataSet) and source != VUA and source.name not in ("mohx", "trofi"):
            raise InputError(
                f"--kind geb does not train on {source}. Name vua, mohx, trofi or a labelled file."
            )
    return list(dict.fromkeys(sources))


def learned_data_sets(sources: Sequence[DataSet | str]) -> list[str]:
    """Name every split whose sentences these sources teach, or pick the epoch on."""
    names = {source.name for source in sources if isinstance(source, DataSet)}
    return [split for name, splits in _OVERLAPS.items() if name in names for split in splits]


def sentences_of(source: DataSet | str) -> list[LabelledSentence]:
    """Load a source. As in the paper, the words around a lone target count as literal."""
    if isinstance(source, str):
        labelled = read_labelled(source)
        if labelled.targets:
            raise InputError(
                f"{source} leaves out some words of its sentences, and --kind geb needs them all. "
                "Put those rows back, or leave out --kind."
            )
        if not (sentences := labelled.sentences):
            raise InputError(f"{source} labels no words. Give a file with labelled tokens.")
        return sentences
    if source == VUA:
        return load_vua("train")
    return [
        LabelledSentence(
            words=row.words,
            labels=tuple(row.metaphor and i == row.position for i in range(len(row.words))),
        )
        for row in source.rows()
        if isinstance(row, TargetWord)
    ]


def as_pairs(sentences: Sequence[LabelledSentence]) -> Pairs:
    """Return tagged sentences and their labels. `small` tags those that lack parts of speech."""
    rows = list(sentences)
    if untagged := [number for number, row in enumerate(rows) if not (row.tags and all(row.tags))]:
        found = EncoderModel.load(model_folder("small")).predict([rows[n].words for n in untagged])
        for number, scores in zip(untagged, found, strict=True):
            rows[number] = replace(rows[number], tags=scores.tags)
    return [tagged(row.words, row.tags or ()) for row in rows], [row.labels for row in rows]
