"""What an annotator is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import figcorpus
from idiom_fusion import Spotter
from nonliteral.models.encoder import Model
from seq_metaphor import WordScores

DECIMALS = 4  # Of a score.


@dataclass(frozen=True)
class Resources:
    """A model, a spotter, and the scores from which a word and an idiom count as figurative."""

    model: Model
    spotter: Spotter
    threshold: float
    idiom_threshold: float


@dataclass(frozen=True, slots=True)
class Encoded:
    """A sentence after the encoder's pass, with the layers that have been filled so far.

    Attributes:
        words: Its words as the model read them.
        tokens: For each layer's key, a value for each word.
        spans: For each kind's key, a tuple of its spans.
    """

    sentence: figcorpus.Sentence
    words: Sequence[str]
    scores: WordScores
    tokens: dict[str, Sequence[Any]] = field(default_factory=dict)
    spans: dict[str, Any] = field(default_factory=dict)
