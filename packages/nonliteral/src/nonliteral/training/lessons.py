"""What a fusion model learns from: each idiom's labelled uses, and the wordings to look for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from figcorpus import InputError
from figcorpus.datasets import IdiomPassage
from idiom_fusion import Idiom, Spotter, Usage
from idiom_fusion.naming import dictionary_form, idiom_key, idiom_name, inventory_entry
from idiom_fusion.spotting.patterns import has_keyword, signature
from idiom_fusion.usage import own_sentence
from nonliteral.datasets.labelled import read_labelled
from nonliteral.datasets.named import DataSet, parse_data

FEWEST = 2  # Of each reading: one to be an example, and one to be voted on.
_TRAINABLE = (DataSet("semeval", "train"), DataSet("magpie", "train"))
_LONGEST_WORDING = 100


@dataclass(frozen=True)
class Lesson:
    """One idiom's uses, each once."""

    idiom: Idiom
    passages: Sequence[IdiomPassage]

    @property
    def labels(self) -> list[bool]:
        """Whether each is figurative."""
        return [passage.figurative for passage in self.passages]

    @property
    def fewest(self) -> int:
        """The number of uses of the rarer reading."""
        return min(self.labels.count(True), self.labels.count(False))


def parse_lesson_data(arguments: Sequence[str]) -> list[DataSet | str]:
    """Accept labelled files, and the training splits of SemEval and MAGPIE."""
    sources = [parse_data(argument, default_split="train") for argument in arguments]
    for source in sources:
        if isinstance(source, DataSet) and source not in _TRAINABLE:
            raise InputError(
                f"{source} is kept for measuring, or has no idioms. "
                "Train a fusion model on a table, a labelled file, semeval or magpie."
            )
    return list(dict.fromkeys(sources))


def gather_lessons(sources: Sequence[DataSet | str]) -> list[Lesson]:
    """Group the sources' passages by idiom, under the inventory's name where it has one."""
    groups: defaultdict[tuple[str, ...], list[IdiomPassage]] = defaultdict(list)
    for source in sources:
        rows = source.rows() if isinstance(source, DataSet) else read_labelled(source).passages
        if not rows:
            raise InputError(f"{source} labels no idioms. Give a file that does.")
        for row in rows:
            if isinstance(row, IdiomPassage):
                groups[idiom_key(_name(row))].append(row)
    return [_lesson(passages) for passages in groups.values()]


def _name(passage: IdiomPassage) -> str:
    return idiom_name(Usage(passage.text, passage.spans, passage.idiom))


def _lesson(passages: Sequence[IdiomPassage]) -> Lesson:
    first = _name(passages[0])
    known = inventory_entry(first) or Idiom(first)
    named = dict.fromkeys(replace(passage, idiom=known.name) for passage in passages)
    return Lesson(Idiom(known.name, variants=_new_wordings(known, passages)), list(named))


def _new_wordings(idiom: Idiom, passages: Sequence[IdiomPassage]) -> tuple[str, ...]:
    """Return the marked wordings, in one pair of brackets, that the spotter would not find."""
    spotter = Spotter([idiom])
    # The inventory's forms inflect. A name taken from a passage, as "rains frogs", may not.
    key = signature if inventory_entry(idiom.name) else str.lower
    forms = {key(form): "" for form in (idiom.name, *idiom.variants)}
    for passage in passages:
        usage = Usage(passage.text, passage.spans)
        if len(usage.spans) == 1 and not spotter.find(own_sentence(usage)[0]):
            form = dictionary_form(usage)
            if len(form) <= _LONGEST_WORDING and has_keyword(form):
                forms.setdefault(key(form), form)
    return tuple(form for form in forms.values() if form)
