"""Sentences as people also write them: lower-cased, as headlines, without punctuation."""

import random

from figcorpus.spelling import is_wordlike
from seq_metaphor.encoder.examples import Example

# How a word is cased, whether the marks stay, and how often the style is drawn.
_STYLES = (
    (str.lower, True, 7),
    (str.lower, False, 4),
    (str, False, 3),
    (lambda word: word[:1].upper() + word[1:] if len(word) > 3 else word, False, 4),
    (str.upper, True, 1),
)


def restyled(example: Example, rng: random.Random) -> Example:
    """Rewrite an example in a random style. Its words keep their labels."""
    [(case, has_marks, _)] = rng.choices(_STYLES, [style[2] for style in _STYLES])
    kept = [p for p, word in enumerate(example.words) if has_marks or is_wordlike(word)]
    return example.part(kept, [case(example.words[p]) for p in kept]) if kept else example
