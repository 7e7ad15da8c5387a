"""Going on from a model with a user's corrections, without unlearning the rest."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from figcorpus.spelling import fingerprint, is_wordlike
from nonliteral.datasets.examples import from_row, from_words
from nonliteral.datasets.labelled import read_labelled
from nonliteral.datasets.named import DataSet
from seq_metaphor import EncoderModel, WordScores
from seq_metaphor.encoder.examples import Example, IdiomLabel

FEWEST_TO_HOLD_OUT = 50
_HELD_OUT_SHARE = 0.15
_FEWEST_REMINDERS, _MOST_REMINDERS = 100, 2000
_PINNED_WORDS = 8
_KEYWORD_TAGS = ("NOUN", "VERB", "ADJ", "ADV")


def file_examples(path: str) -> list[Example]:
    """Convert a labelled file's checked sentences."""
    labelled = read_labelled(path)
    partial: defaultdict[tuple[str, ...], dict[int, bool]] = defaultdict(dict)
    for target in labelled.targets:
        partial[target.words][target.position] = target.metaphor
    return [
        *map(from_row, labelled.sentences),
        *(from_words(w, [known.get(p) for p in range(len(w))]) for w, known in partial.items()),
        *map(from_row, labelled.passages),
    ]


def epochs_for(examples: Sequence[Example]) -> int:
    """Show a small file more often. In a few steps, a model only learns to mark more or less."""
    return min(max(round(2400 / len(examples)), 4), 12)


def hold_out(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """Split into sentences to learn from and to measure on. Copies of one stay together."""
    marks = [fingerprint(" ".join(example.words)) for example in examples]
    distinct = sorted(set(marks))
    count = round(_HELD_OUT_SHARE * len(distinct)) if len(distinct) >= FEWEST_TO_HOLD_OUT else 0
    held = set(random.Random(seed).sample(distinct, count))
    parts: tuple[list[Example], list[Example]] = [], []
    for example, mark in zip(examples, marks, strict=True):
        parts[mark in held].append(example)
    return parts


def with_reminders(model: EncoderModel, examples: Sequence[Example], seed: int) -> list[Example]:
    """Add the model's own answers where the user gave none, so that it keeps them.

    Those are the parts of speech, the idioms of some of the packaged pairs, and the idiom head's
    scores for some other words. If the user labelled no metaphors at all, the pairs' metaphors too.
    """
    rng = random.Random(seed)
    taught = {use.idiom for example in examples for use in example.idioms}
    free = {e.words[p].lower() for e in examples for use in e.idioms for p in use.positions}
    pairs = [from_row(row) for row in DataSet("pairs", "train").rows()]
    pairs = [pair for pair in pairs if pair.idioms[0].idiom not in taught]
    count = min(max(_FEWEST_REMINDERS, len(examples)), _MOST_REMINDERS, len(pairs))
    pairs = rng.sample(pairs, count)
    keeps_metaphors = not any(example.metaphors for example in examples)
    results = []
    everything = [*examples, *pairs]
    answers = model.predict([example.words for example in everything])
    for number, (example, scores) in enumerate(zip(everything, answers, strict=True)):
        counted = list(map(is_wordlike, example.words))
        tags = zip(counted, example.tags or scores.tags, scores.tags, strict=True)
        example = replace(
            example, tags=tuple((a or b) if is_word else None for is_word, a, b in tags)
        )
        if number >= len(examples):
            idioms = [replace(u, figurative=scores.figurative(u.positions)) for u in example.idioms]
            example = replace(example, idioms=tuple(idioms))
            if keeps_metaphors:
                labels = zip(counted, scores.metaphor.tolist(), strict=True)
                example = replace(example, metaphors=tuple(p if w else None for w, p in labels))
        if number >= len(examples) or not example.idioms:
            example = replace(example, idioms=example.idioms + _pinned(example, scores, free, rng))
        results.append(example)
    return results


def _pinned(
    example: Example, scores: WordScores, free: set[str], rng: random.Random
) -> tuple[IdiomLabel, ...]:
    """Label random content words, outside the user's idioms, with the model's own idiom scores.

    The pairs' idioms are too few and too clear to keep the idiom head from drifting.
    """
    positions = [
        position
        for position, (word, tag) in enumerate(zip(example.words, scores.tags, strict=True))
        if tag in _KEYWORD_TAGS and is_wordlike(word) and word.lower() not in free
    ]
    return tuple(
        IdiomLabel(idiom="", positions=(position,), figurative=scores.figurative((position,)))
        for position in rng.sample(positions, min(_PINNED_WORDS, len(positions)))
    )
