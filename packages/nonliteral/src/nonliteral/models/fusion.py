"""A model of kind "fusion": late fusion for the idioms it was taught, an encoder for the rest."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from figcorpus.model_folders import CARD, CONFIG, interpreting, read_config, write_model
from idiom_fusion import CachedEncoder, Idiom, PerIdiom, Usage
from idiom_fusion.naming import idiom_key
from nonliteral.models.encoder import Model
from seq_metaphor import EncoderModel, WordScores
from seq_metaphor.encoder import folder as encoder_folder

FORMAT_VERSION = 1
KIND = "fusion"
ENCODER, _JUDGES = "encoder", "idioms"
_CACHED_WORDS = 20_000  # A few chunks, as threads may share the model.


class FusionModel(Model):
    """Judges each taught idiom with its own `LateFusion`."""

    def __init__(
        self, encoder: EncoderModel, cache: CachedEncoder, judges: PerIdiom, idioms: Sequence[Idiom]
    ) -> None:
        super().__init__(encoder)
        self.idioms = idioms
        self._cache = cache
        self._judges = judges
        self._names = {idiom_key(name): name for name in judges.estimators_}

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[WordScores]:
        """Score the words, and keep their vectors so that `judge` needs no second pass."""
        results = self.encoder.predict_and_embed(sentences)
        for words, (_, vectors) in zip(sentences, results, strict=True):
            self._cache.remember(words, vectors)
        return [scores for scores, _ in results]

    def judge(self, usages: Sequence[Usage]) -> list[float | None]:
        rows = [row for row, usage in enumerate(usages) if self.taught_name(usage.idiom)]
        scores = self._judges.predict_proba([usages[row] for row in rows])[:, 1]
        verdicts = dict(zip(rows, scores.tolist(), strict=True))
        return [verdicts.get(row) for row in range(len(usages))]

    def taught_name(self, idiom: str) -> str | None:
        return self._names.get(idiom_key(idiom))

    def count_learned(self, passages: Iterable[str]) -> int:
        fusions = self._judges.estimators_.values()
        learned = {usage.text for fusion in fusions for usage in fusion.voters_[0].examples_}
        return sum(passage in learned for passage in passages)


def load(folder: Path, *, device: str) -> FusionModel:
    """Open a folder of this kind."""
    config = read_config(folder, kind=KIND, version=FORMAT_VERSION)
    with interpreting(folder):
        idioms = [
            Idiom(each["name"], variants=tuple(each["variants"])) for each in config["idioms"]
        ]
    encoder = EncoderModel.load(folder / ENCODER, device=device)
    cache = CachedEncoder(encoder, max_words=_CACHED_WORDS)
    return FusionModel(encoder, cache, PerIdiom.load(folder / _JUDGES, encoder=cache), idioms)


def write(folder: Path, *, base: Path, judges: PerIdiom, idioms: Sequence[Idiom]) -> None:
    """Write every file but the card into an existing folder.

    The encoder is copied, since the judges are no use with any other, a later `small` included.
    """
    config = read_config(base, kind="encoder", version=encoder_folder.FORMAT_VERSION)
    (folder / ENCODER).mkdir()
    for path in base.iterdir():
        if path.name in (CONFIG, CARD, *config["sha256"]):
            shutil.copyfile(path, folder / ENCODER / path.name)
    judges.save(folder / _JUDGES)
    listed = [{"name": idiom.name, "variants": idiom.variants} for idiom in idioms]
    write_model(folder, kind=KIND, version=FORMAT_VERSION, fields={"idioms": listed}, files={})
