"""A model of kind "encoder", which the other kinds build on."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from figcorpus.model_folders import read_config
from idiom_fusion import Idiom, Usage
from seq_metaphor import EncoderModel, WordScores
from seq_metaphor.encoder.folder import FORMAT_VERSION


class Model:
    """What a pipeline asks of a model. Here, the encoder's three heads answer everything.

    Attributes:
        idioms: Idioms that the spotter must find for it, beside the inventory's.
        data_sets: The splits that it is known to have been trained on.
        chunk_words: How many words it is best given at a time: a few seconds' work at most.
    """

    chunk_words = 4096
    idioms: Sequence[Idiom] = ()
    data_sets: Sequence[str] = ()

    def __init__(self, encoder: EncoderModel) -> None:
        self.encoder = encoder
        self.threshold = encoder.threshold
        self.idiom_threshold = encoder.idiom_threshold

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        """Score each word of each sentence."""
        return self.encoder.predict(sentences)

    def judge(self, usages: Sequence[Usage]) -> list[float | None]:
        """Return the probability that each is figurative, or None to leave it to the idiom head."""
        return [None] * len(usages)

    def taught_name(self, idiom: str) -> str | None:
        """Return the model's name for an idiom, if `judge` answers for it."""
        return None

    def count_learned(self, passages: Iterable[str]) -> int:
        """Count the passages that the model is known to have been trained on."""
        return 0


def load(folder: Path, *, device: str) -> Model:
    """Open a folder of this kind."""
    model = Model(EncoderModel.load(folder, device=device))
    if not read_config(folder, kind="encoder", version=FORMAT_VERSION).get("adapters"):
        model.chunk_words = 12_000
    return model
