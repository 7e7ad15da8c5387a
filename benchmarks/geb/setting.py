"""The channels and schedules that a set of results is measured with."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import nonliteral
from figcorpus.atomic import replacing_path
from figcorpus.caches import cache_folder
from figcorpus.datasets import load_concreteness, load_mohx, load_trofi
from seq_metaphor.channels import Bert, Channel, Elmo, Glove, InputEmbeddings

STAND_IN = "openai-community/gpt2"
STAND_IN_LAYER = 6
ON_VAL = (
    "The last epoch is scored, on VUA's val split. The paper's val split also has 4,453 academic "
    "words that were never annotated and count as literal, which lowers its precision there."
)


@dataclass(frozen=True)
class Schedule:
    """How long a kind of run trains."""

    epochs: int
    seeds: int = 1
    sentences: int | None = None  # A random part of the training sentences, or all.
    members: int = 5  # Of Wu et al.'s ensemble.

    def __str__(self) -> str:
        data = f"{self.sentences:,} random" if self.sentences else "all"
        text = f"{data} training sentences, {self.epochs} epoch{'s' * (self.epochs > 1)}, "
        return text + f"{self.seeds} seed{'s' * (self.seeds > 1)}"


@dataclass(frozen=True)
class Plan:
    """A schedule for each experiment."""

    vua: Schedule
    mohx: Schedule
    trofi: Schedule
    ablations: Schedule
    sweep: Schedule
    speed: Schedule
    sweep_step: int  # The combinations are run on every so many layers.
    trofi_models: tuple[str, ...] | None
    analysed_sentences: int | None


_FULL = Schedule(epochs=10, seeds=5, members=20)
PLANS = {
    "short": Plan(
        vua=Schedule(epochs=4, seeds=2, members=2),
        mohx=Schedule(epochs=5, members=2),
        trofi=Schedule(epochs=2),
        ablations=Schedule(epochs=3, sentences=1500),
        sweep=Schedule(epochs=3, sentences=1500),
        speed=Schedule(epochs=5, sentences=1000),
        sweep_step=4,
        trofi_models=("Gao", "PoS+Abst+GEB"),
        analysed_sentences=1000,
    ),
    "full": Plan(
        vua=_FULL,
        mohx=replace(_FULL, seeds=1),
        trofi=replace(_FULL, seeds=1),
        ablations=_FULL,
        sweep=replace(_FULL, seeds=1),
        speed=Schedule(epochs=5),
        sweep_step=1,
        trofi_models=None,
        analysed_sentences=None,
    ),
}


@dataclass(frozen=True)
class Setting:
    """What the command line chose."""

    glove: Path | None
    elmo: tuple[Path, Path] | None
    bert: str
    layer: int
    plan: Plan
    device: str
    folder: Path
    train: bool  # Whether a missing run is run, or reported as missing.
    only: tuple[str, ...] = ()  # The data sets of table 2 that are run.

    def channel(self, letter: str, layer: int | None = None) -> Channel:
        """Return G, E or B."""
        if letter == "G":
            return Glove(self.glove) if self.glove else InputEmbeddings(STAND_IN)
        if letter == "E":
            return Elmo(*self.elmo) if self.elmo else Bert(STAND_IN, layer=STAND_IN_LAYER)
        return Bert(self.bert, layer=layer or self.layer)

    def name(self, letter: str) -> str:
        """Say what a channel is, without this machine's folders."""
        if letter == "G":
            return self.glove.name if self.glove else "stand-in, gpt2's input embeddings (PCA, 300)"
        if letter == "E":
            return self.elmo[1].name if self.elmo else f"stand-in, gpt2's layer {STAND_IN_LAYER}"
        return Path(self.bert).name

    @property
    def layers(self) -> range:
        return range(1, Bert(self.bert).depth + 1)

    def caption(self, schedule: object = None) -> str:
        """State the channels and the schedule, as every result must."""
        channels = "; ".join(f"{letter}: {self.name(letter)}" for letter in "GEB")
        return f"Channels. {channels}." + (f" Schedule: {schedule}." if schedule else "")


@cache
def abstractness() -> dict[str, float]:
    """Return Brysbaert's concreteness, reversed and scaled."""
    return {word: (5 - rating) / 4 for word, rating in load_concreteness().items()}


@cache
def predicted_tags(data: str) -> list[list[str]]:
    """Return `small`'s parts of speech for MOH-X or TroFi, which have none."""
    path = cache_folder() / f"geb-benchmark/{data}-tags-{nonliteral.__version__}.json"
    if not path.exists():
        rows = load_mohx() if data == "mohx" else load_trofi()
        documents = nonliteral.load().pipe_words(row.words for row in rows)
        with replacing_path(path) as draft:
            draft.write_text(json.dumps([[t.pos for t in each.tokens] for each in documents]))
    return json.loads(path.read_text())
