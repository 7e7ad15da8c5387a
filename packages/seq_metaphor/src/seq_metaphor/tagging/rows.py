"""Checking the sentences and labels that a tagger is given."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from figcorpus import InputError

# A sentence is a list of words, or of (word, part of speech) pairs.
GivenSentences = Iterable[Sequence[str] | Sequence[tuple[str, str]]]
GivenLabels = Iterable[Sequence[int | bool | None]]
PosTagger = Callable[[list[str]], Sequence[str]]
UNLABELLED = -100


class Row(NamedTuple):
    """A sentence, with its tags if they were given."""

    words: tuple[str, ...]
    tags: tuple[str, ...] | None


def as_rows(sentences: GivenSentences) -> list[Row]:
    """Tell words from tagged words, and refuse all else."""
    return [_row(number, sentence) for number, sentence in enumerate(sentences)]


def _row(number: int, sentence: Any) -> Row:
    if isinstance(sentence, Iterable) and not isinstance(sentence, str | bytes):
        items = list(sentence)
        if all(isinstance(item, str) for item in items):
            return Row(tuple(map(str, items)), None if items else ())
        if all(map(_is_pair, items)):
            return Row(tuple(word for word, _ in items), tuple(tag for _, tag in items))
    raise TypeError(
        f"Sentence {number} is not a list of words, or of (word, tag) pairs. Pass sentences as in "
        '[["Prices", "soared"]]; figcorpus.split_words splits raw text.'
    )


def _is_pair(item: object) -> bool:
    is_pair = isinstance(item, tuple | list | np.ndarray) and len(item) == 2
    return is_pair and all(isinstance(part, str) for part in item)  # type: ignore[attr-defined]


def with_tags(rows: Sequence[Row], tagger: PosTagger | None) -> list[Row]:
    """Have the tagger fill in the rows that came without tags."""
    return [r if r.tags is not None else _tagged(n, r, tagger) for n, r in enumerate(rows)]


def _tagged(number: int, row: Row, tagger: PosTagger | None) -> Row:
    if tagger is None:
        raise InputError(
            f"Sentence {number} has no parts of speech, and this model reads them. "
            "Give (word, tag) pairs, or set pos_tagger to a function from words to tags."
        )
    tags = tuple(map(str, tagger(list(row.words))))
    if len(tags) != len(row.words):
        raise InputError(
            f"pos_tagger gave {len(tags)} tags for the {len(row.words)} words of sentence "
            f"{number}. It must give one for each word."
        )
    return Row(row.words, tags)


def flat_labels(rows: Sequence[Row], labels: GivenLabels) -> NDArray[np.int64]:
    """Return every word's label: 1, 0 or `UNLABELLED`."""
    given = list(labels)
    if len(given) != len(rows):
        raise InputError(
            f"There are {len(rows)} sentences but {len(given)} lists of labels. Give one for each."
        )
    flat = []
    for number, (row, each) in enumerate(zip(rows, given, strict=True)):
        if not hasattr(each, "__len__") or len(each) != len(row.words):
            raise InputError(
                f"Sentence {number} has {len(row.words)} words, but its labels are {each!r:.80}. "
                "Give a list with a label for each word."
            )
        for label in each:
            if label is not None and label not in (0, 1):
                raise InputError(
                    f"Sentence {number} has the label {label!r:.40}. "
                    "Give 1 for a metaphor, 0 for a literal word, and None for no label."
                )
            flat.append(UNLABELLED if label is None else int(label))
    return np.array(flat, np.int64)
