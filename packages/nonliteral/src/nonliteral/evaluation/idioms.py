"""How many marked idioms are found in plain passages, and how many of those are labelled right."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from figcorpus import split_sentences, split_words
from figcorpus.datasets import IdiomPassage, load_magpie, load_semeval
from figcorpus.datasets.files import has_data
from figcorpus.metrics import Confusion, share
from figcorpus.spelling import is_wordlike
from idiom_fusion.spotting.lexicon import ARTICLES
from idiom_fusion.spotting.patterns import signature
from idiom_fusion.usage import as_usages
from nonliteral.datasets.examples import from_row
from nonliteral.pipeline import Pipeline
from nonliteral.records.layers import IdiomUse
from nonliteral.records.record import Record


@dataclass(frozen=True)
class IdiomScores:
    """The scores on one subset of the passages, from 0 to 1, or None with nothing to count."""

    subset: str
    uses: int
    found: float
    accuracy: float | None  # This and the next count the found uses only.
    literal_recall: float | None
    accuracy_given: float  # These count every use, with its words given, as papers do.
    literal_recall_given: float | None


class _Outcome(NamedTuple):
    figurative: bool
    found: IdiomUse | None
    given: bool


def score_idioms(
    pipeline: Pipeline,
    passages: Sequence[IdiomPassage],
    groups: Mapping[str, Set[str]] | None = None,
) -> list[IdiomScores]:
    """Score all passages, then each named group of idioms, then each that the model was taught."""
    if not passages:
        return []
    finds = find_marked(pipeline, passages)
    given = given_scores(pipeline, passages)
    outcomes = [
        _Outcome(passage.figurative, find, score >= pipeline.idiom_threshold)
        for passage, find, score in zip(passages, finds, given, strict=True)
    ]
    subsets = {"all idioms": outcomes}
    for name, idioms in (groups or {}).items():
        subsets[name] = [o for p, o in zip(passages, outcomes, strict=True) if p.idiom in idioms]
    for passage, outcome in zip(passages, outcomes, strict=True):
        if taught := pipeline.model.taught_name(passage.idiom):
            subsets.setdefault(taught, []).append(outcome)
    return [_summarise(name, each) for name, each in subsets.items() if each]


def given_scores(pipeline: Pipeline, passages: Sequence[IdiomPassage]) -> list[float]:
    """Return the probability that each is figurative, with its marked words given to the model."""
    examples = [from_row(passage) for passage in passages]
    predicted = pipeline.model.predict([example.words for example in examples])
    verdicts = pipeline.model.judge(as_usages(passages))
    return [
        scores.figurative(example.idioms[0].positions) if verdict is None else verdict
        for example, scores, verdict in zip(examples, predicted, verdicts, strict=True)
    ]


def _summarise(subset: str, outcomes: Sequence[_Outcome]) -> IdiomScores:
    found = Confusion.of((o.figurative, o.found.figurative) for o in outcomes if o.found)
    given = Confusion.of((o.figurative, o.given) for o in outcomes)
    return IdiomScores(
        subset,
        uses=len(outcomes),
        found=share(found.total, len(outcomes)),
        accuracy=found.accuracy if found.total else None,
        literal_recall=_literal_recall(found),
        accuracy_given=given.accuracy,
        literal_recall_given=_literal_recall(given),
    )


def _literal_recall(counts: Confusion) -> float | None:
    return counts.negative_recall if counts.true_negatives + counts.false_positives else None


def find_marked(pipeline: Pipeline, passages: Sequence[IdiomPassage]) -> list[IdiomUse | None]:
    """Tag each passage with no hint, and pick the find that is its marked idiom, if any is."""
    # Sentences are tagged independently, so those without a marked word can be left out.
    records = (
        Record(sentence=sentence, number=index)
        for index, passage in enumerate(passages)
        for sentence in split_sentences(passage.text)
        if sentence.start < passage.spans[-1][1] and sentence.end > passage.spans[0][0]
    )
    uses: defaultdict[int, list[IdiomUse]] = defaultdict(list)
    for record in pipeline.tag(records):
        uses[record.number].extend(record.sentence.idioms)
    return [_best_find(passage, uses[index]) for index, passage in enumerate(passages)]


def _best_find(passage: IdiomPassage, uses: Sequence[IdiomUse]) -> IdiomUse | None:
    """A find counts when it spans at least two thirds of the marked words, articles aside."""
    marked = [
        start + word.start
        for start, end in passage.spans
        for word in split_words(passage.text[start:end])
        if is_wordlike(word.text) and word.text.lower() not in ARTICLES
    ]

    def covered(use: IdiomUse) -> int:
        return sum(use.start <= offset < use.end for offset in marked)

    best = max(uses, key=lambda use: (covered(use), use.start - use.end), default=None)
    return best if best and 3 * covered(best) >= 2 * len(marked) else None


def semeval_groups(split: str) -> dict[str, Set[str]]:
    """Group SemEval's idioms by file, and by whether MAGPIE's training rows have them."""
    groups: dict[str, Set[str]] = {
        task: {passage.idiom for passage in load_semeval(split, task=task)}
        for task in ("lexsample", "allwords")
    }
    if has_data("idioms/magpie_dankers") and has_data("idioms/magpie_typebased"):
        taught = {signature(name) for name in {row.idiom for row in load_magpie("train")}}
        names = groups["lexsample"] | groups["allwords"]
        groups["in MAGPIE's training rows"] = {name for name in names if signature(name) in taught}
        groups["not in them"] = {name for name in names if signature(name) not in taught}
    return groups
