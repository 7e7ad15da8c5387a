"""A model of kind "geb": GEB or a baseline for metaphors, and `small` for the rest."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from figcorpus.model_folders import interpreting, read_config
from figcorpus.spelling import is_wordlike, plain_spelling
from nonliteral.models import model_folder
from nonliteral.models.encoder import Model
from seq_metaphor import EncoderModel, GEBTagger, WordScores, baselines
from seq_metaphor.extras import require_torch
from seq_metaphor.tagging.estimator import ChannelTagger

_TAGGERS = {"GEBTagger": GEBTagger} | {name: getattr(baselines, name) for name in baselines.__all__}


class GEBModel(Model):
    """Replaces the encoder's metaphor scores. The tagger reads the encoder's parts of speech."""

    def __init__(
        self, encoder: EncoderModel, tagger: ChannelTagger, data_sets: Sequence[str]
    ) -> None:
        super().__init__(encoder)
        self.threshold = 0.5
        self.data_sets = data_sets
        self._tagger = tagger

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        base = self.encoder.predict(sentences)
        pairs = [tagged(words, each.tags) for words, each in zip(sentences, base, strict=True)]
        return [
            # A mark is never a metaphor, whatever the model.
            replace(scores, metaphor=found[:, 1] * [is_wordlike(word) for word in words])
            for words, scores, found in zip(
                sentences, base, self._tagger.predict_proba(pairs), strict=True
            )
        ]


def tagged(words: Sequence[str], tags: Sequence[str]) -> list[tuple[str, str]]:
    """Return a sentence as the tagger learns and reads it. Curly quotes must change no label."""
    return list(zip(map(plain_spelling, words), tags, strict=True))


def load(folder: Path, *, device: str) -> GEBModel:
    """Open a folder of this kind."""
    require_torch(f"The model {folder}")
    from seq_metaphor.tagging.storage import FORMAT_VERSION, KIND

    config = read_config(folder, kind=KIND, version=FORMAT_VERSION)
    with interpreting(folder):
        kind, data_sets = _TAGGERS[config["tagger"]], list(config.get("data_sets", ()))
    encoder = EncoderModel.load(model_folder("small"), device=device)
    return GEBModel(encoder, kind.load(folder, device=device), data_sets)
