"""What training may learn from, and what it must hold back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from figcorpus import InputError
from figcorpus.spelling import is_wordlike
from nonliteral.datasets.examples import from_row
from nonliteral.datasets.named import DataSet, parse_data
from nonliteral.training.corrections import file_examples
from nonliteral.training.held_out import HeldOut
from seq_metaphor.encoder.examples import Example

_TRAINABLE = (DataSet("vua", "train"), DataSet("magpie", "train"), DataSet("pairs", "train"))
WIKIPEDIA = DataSet("wikipedia", "unlabelled")


@dataclass(frozen=True)
class TrainingData:
    """Examples to learn from, by source, and others to measure progress on."""

    train: dict[DataSet | str, list[Example]] = field(default_factory=dict)
    dev: list[Example] = field(default_factory=list)

    @cached_property
    def held_out(self) -> HeldOut:
        """What the data sets' rows and a teacher's labels must leave alone."""
        return HeldOut()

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
    """Accept labelled files, VUA's and MAGPIE's training splits, the pairs, and Wikipedia."""
    sources = [
        WIKIPEDIA if name.lower() == WIKIPEDIA.name else parse_data(name, default_split="train")
        for name in arguments
    ]
    for source in sources:
        if isinstance(source, DataSet) and source not in (*_TRAINABLE, WIKIPEDIA):
            raise InputError(
                f"{source} is kept for measuring. Train on vua, magpie, pairs or a labelled file."
            )
    return list(dict.fromkeys(sources))


def gather(sources: Sequence[DataSet | str]) -> TrainingData:
    """Load examples. The corpora lose their repeated rows and all that is held out."""
    data = TrainingData()
    for source in sources:
        if source == WIKIPEDIA:
            from nonliteral.training.prose import wikipedia_sentences

            data.train[source] = wikipedia_sentences(data.held_out)
        elif isinstance(source, DataSet):
            rows = dict.fromkeys(source.rows())
            data.train[source] = [from_row(row) for row in rows if not data.held_out.has_row(row)]
            if source.name != "pairs":
                data.dev.extend(map(from_row, DataSet(source.name, "dev").rows()))
        else:
            data.train[source] = file_examples(source)
            if not any(is_wordlike(word) for each in data.train[source] for word in each.words):
                raise InputError(f"{source} labels no words. Give a file with labelled text.")
    return data
