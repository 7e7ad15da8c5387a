"""One training run, from examples to a finished folder. Needs the ``torch`` extra."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from shutil import rmtree

import torch
from tqdm import tqdm

from figcorpus.caches import cache_folder
from figcorpus.model_folders import CONFIG
from nonliteral.datasets.named import DataSet
from nonliteral.models import model_folder
from nonliteral.training.corpora import TrainingData
from nonliteral.training.corrections import FEWEST_TO_HOLD_OUT, hold_out, with_reminders
from nonliteral.training.distillation import balanced, taught
from nonliteral.training.progress import comparison, development_scores
from seq_metaphor import EncoderModel
from seq_metaphor.encoder.examples import Example
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.model import open_stored
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.training.calibration import Trial, calibrated
from seq_metaphor.encoder.training.loop import fit, run_name
from seq_metaphor.encoder.training.tagger import TrainableTagger

_SMALL = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_LARGE = "FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59"
_LICENCES = {_SMALL: "Apache-2.0", _LARGE: "MIT"}
_FOLLOWED_EXAMPLES = 2000

Scores = dict[str, float]


def starting_point(
    model: str | None, encoder: str | None, recipe: Recipe
) -> tuple[TrainableTagger, str]:
    """Return the tagger to train, and how its card names it."""
    if model is not None:
        tagger = TrainableTagger.from_folder(model_folder(model))
        return tagger, f"the model `{Path(model).name}`, whose card gives its data and terms"
    if encoder is not None:
        name = Path(encoder).name if Path(encoder).is_dir() else encoder
        return TrainableTagger.from_encoder(encoder, recipe), f"the encoder `{name}`"
    name, revision = pinned = _LARGE if recipe.adapter_rank else _SMALL
    tagger = TrainableTagger.from_encoder(name, recipe, revision=revision)
    return tagger, f"`{name}` ({_LICENCES[pinned]}, revision {revision[:7]})"


@dataclass(frozen=True)
class Run:
    """Trains a tagger, and writes it into an empty folder. A stopped run resumes.

    The scores that it returns are those of the stored weights, run as users will run them.
    """

    tagger: TrainableTagger
    recipe: Recipe
    device: torch.device
    say: Callable[[str], None]
    _kept: list[Path] = field(default_factory=list)

    def learn(self, data: TrainingData, teacher: str | None, folder: Path) -> Scores:
        """Learn from any data, and calibrate on its development examples."""
        followed = data.dev[:: max(1, len(data.dev) // _FOLLOWED_EXAMPLES)]
        examples = self._taught(data, teacher) if teacher else data.examples()
        stored, trial = calibrated(self._trained(examples, followed), data.dev)
        stored.write(folder)
        return development_scores(trial, stored.config)

    def correct(self, data: TrainingData, start: str, folder: Path) -> Scores:
        """Learn from a user's files, and say what that gains on a part that is held out."""
        examples, held = hold_out(data.examples(), self.recipe.seed)
        # Exported parts of speech are the model's own, so they can show no gain.
        held = [replace(example, tags=None) for example in held]
        model = EncoderModel.load(model_folder(start), device="cpu")
        before = development_scores(Trial.of(model, held), self.tagger.config)
        stored = self._trained(with_reminders(model, examples, self.recipe.seed), ())
        stored.write(folder)
        if not held:
            self.say(f"With under {FEWEST_TO_HOLD_OUT} sentences, none is held out to measure on.")
            return {}
        trial = Trial.of(open_stored(stored, "cpu"), held)
        after = development_scores(trial, stored.config)
        for line in comparison(before, after, trial):
            self.say(line)
        return after

    def forget(self) -> None:
        """Delete the checkpoints and the teacher's cache, once the folder is in place."""
        for folder in self._kept:
            rmtree(folder, ignore_errors=True)

    def _taught(self, data: TrainingData, teacher: str) -> list[Example]:
        folder = model_folder(teacher)
        model = EncoderModel.load(folder, device=self.device.type)
        name = hashlib.sha256((folder / CONFIG).read_bytes()).hexdigest()[:32]
        self._kept.append(cache := cache_folder() / "teacher-1" / name)
        for source in data.train:
            if isinstance(source, DataSet):
                data.train[source] = balanced(data.train[source])
        return list(taught(model, data.examples(), data.held_out, cache))

    def _trained(self, examples: Sequence[Example], followed: Sequence[Example]) -> StoredTagger:
        tagger, recipe = self.tagger, self.recipe
        with tqdm(desc="Training", unit=" steps", leave=False, disable=None) as bar:
            for step in fit(tagger, examples, recipe, self.device, self._checkpoint(examples)):
                if bar.total is None:
                    bar.total, bar.n, bar.initial = step.total, step.done - 1, step.done - 1
                bar.update()
                if step.ends_epoch:
                    scores = development_scores(Trial.of(tagger.model(), followed), tagger.config)
                    listed = "".join(f"; {name} {100 * part:.1f}" for name, part in scores.items())
                    self.say(f"Epoch {step.epoch} of {recipe.epochs}{listed}")
        return tagger.stored([example.words for example in examples])

    def _checkpoint(self, examples: Sequence[Example]) -> Path | None:
        folder = cache_folder() / "encoder-runs-1" / run_name(self.tagger, examples, self.recipe)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.say(
                f"Warning: {cache_folder()} cannot be written ({error.strerror}), so this run "
                "cannot be resumed. NONLITERAL_CACHE names another folder for the cache."
            )
            return None
        self._kept.append(folder)
        if (path := folder / "checkpoint.safetensors").exists():
            self.say("Going on from where this run stopped")
        return path
