"""What training may learn from, and what it must hold back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from figcorpus import InputError, split_sentences
from figcorpus.datasets import IdiomPassage
from figcorpus.datasets.files import has_data
from figcorpus.joining import join_words
from figcorpus.spelling import fingerprint, is_wordlike
from nonliteral.data import DataSet, Row, parse_data
from nonliteral.examples import from_row
from nonliteral.labelled import read_labelled
from seq_metaphor.encoder.examples import Example

__all__: list[str] = []

_TRAINABLE = (DataSet("vua", "train"), DataSet("magpie", "train"))
_HELD_OUT = {
    "metaphor/vua_shared_task": [DataSet("vua-shared-task", "test")],
    "idioms/magpie_typebased": [DataSet("magpie", "test"), DataSet("magpie", "dev")],
}
# Shorter sentences ("Yes.") recur by chance, so they count only where they are a whole row.
_DISTINCTIVE_LETTERS = 20


@dataclass(frozen=True)
class TrainingData:
    """Examples to learn from, by source, and others to measure progress on."""

    train: dict[DataSet | str, list[Example]] = field(default_factory=dict)
    dev: list[Example] = field(default_factory=list)

    def examples(self) -> list[Example]:
        """Everything to learn from."""
        return [example for examples in self.train.values() for example in examples]

    def untaught(self) -> list[str]:
        """Name the heads that no example has a label for."""
        examples = self.examples()
        taught = {
            "metaphor": any(example.metaphors for example in examples),
            "part-of-speech": any(any(example.tags or ()) for example in examples),
            "idiom": any(example.idioms for example in examples),
        }
        return [head for head, has_labels in taught.items() if not has_labels]


def parse_training_data(arguments: Sequence[str]) -> list[DataSet | str]:
    """Accept labelled files, and the training splits of VUA and MAGPIE."""
    sources = [parse_data(argument, default_split="train") for argument in arguments]
    for source in sources:
        if isinstance(source, DataSet) and source not in _TRAINABLE:
            raise InputError(
                f"{source} is kept for measuring. Train on vua, magpie or a labelled file."
            )
    return list(dict.fromkeys(sources))


def gather(sources: Sequence[DataSet | str]) -> TrainingData:
    """Load examples. The corpora lose their repeated rows and every held-out sentence."""
    data = TrainingData()
    held_out = _held_out() if any(isinstance(source, DataSet) for source in sources) else set()
    for source in sources:
        if isinstance(source, DataSet):
            rows = dict.fromkeys(source.rows())
            data.train[source] = [from_row(row) for row in rows if held_out.isdisjoint(_marks(row))]
            data.dev.extend(map(from_row, DataSet(source.name, "dev").rows()))
        else:
            labelled = read_labelled(source)
            data.train[source] = [
                *map(from_row, labelled.sentences),
                *map(from_row, labelled.passages),
            ]
            if not any(is_wordlike(word) for each in data.train[source] for word in each.words):
                raise InputError(f"{source} labels no words. Give a file with labelled text.")
    return data


def _held_out() -> set[str]:
    """VUA and MAGPIE both draw on the British National Corpus, so they share sentences."""
    present: Iterable[DataSet] = (
        each for folder, sets in _HELD_OUT.items() if has_data(folder) for each in sets
    )
    return {mark for each in present for row in each.rows() for mark in _marks(row)}


def _marks(row: Row) -> Iterator[str]:
    """Fingerprint a row, and each sentence in it, since corpora split sentences differently."""
    text = row.text if isinstance(row, IdiomPassage) else join_words(row.words).text
    yield fingerprint(text)
    for sentence in split_sentences(text):
        if len(mark := fingerprint(sentence.text)) >= _DISTINCTIVE_LETTERS:
            yield mark
