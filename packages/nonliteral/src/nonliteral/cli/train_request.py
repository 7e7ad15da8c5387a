"""What ``nonliteral train`` was asked to do."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nonliteral.cli.messages import stop

_GEB_OPTIONS = ("--glove", "--elmo", "--bert", "--abstractness", "--no-pos", "--recipe")
_ENCODER_OPTIONS = ("--adapters", "--teacher")


@dataclass(frozen=True, kw_only=True)
class Request:
    """The command's arguments. An option that was not given is None."""

    data: Sequence[str]
    output: Path
    kind: str
    start: str | None
    encoder: str | None
    adapters: bool
    teacher: str | None
    epochs: int | None
    seed: int
    device: str
    glove: str | None
    elmo: tuple[str, str] | None
    bert: Sequence[str]
    abstractness: str | None
    no_pos: bool
    recipe: str | None

    def check_options(self) -> None:
        """Stop if an option was given that belongs to another kind of model."""
        for option, _ in self._given():
            if option in _GEB_OPTIONS and self.kind != "geb":
                stop(f"{option} needs --kind geb. Add that, or leave it out.")
        if self.kind != "encoder":
            self.refuse(*_ENCODER_OPTIONS)

    def check_output(self) -> None:
        """Only an earlier model, with nothing else in its folder, may be replaced."""
        from figcorpus.model_folders import is_replaceable

        for path in self._inputs():
            if os.path.exists(path) and _real(path).is_relative_to(_real(self.output)):
                stop(f"{path} is also an input, and -o would replace it. Give -o a new folder.")
        if not is_replaceable(self.output):
            stop(
                f"{self.output} exists and holds more than a model. Give -o a new or empty folder."
            )

    def refuse(self, *options: str) -> None:
        """Stop if an option was given that means nothing to this kind of model."""
        for option, _ in self._given():
            if option in options:
                stop(f"{option} does not apply to --kind {self.kind}. Leave it out.")

    def card_command(self) -> str:
        """Restate the command without the folders of this machine, since cards get passed on."""
        words = [*map(_short, self.data), "-o", _short(str(self.output))]
        for option, values in self._given():
            words += [option, *(_short(v) if isinstance(v, str) else str(v) for v in values)]
        kind = [] if self.kind == "encoder" else ["--kind", self.kind]
        return shlex.join(["nonliteral", "train", *words, *kind])

    def _inputs(self) -> list[Path]:
        """Return the files and folders that training may read."""
        from nonliteral.models import SHIPPED, model_folder

        # Unless told otherwise, fusion and GEB build on small.
        models = [self.start or (None if self.kind == "encoder" else "small"), self.teacher]
        if self.kind == "fusion" and self.start:
            # The new folder gets an exact copy of this encoder, so nothing is lost.
            is_own = _real(self.start) == _real(self.output) / "encoder"
            models = [] if is_own else models
        others = [self.encoder, self.glove, self.abstractness, *(self.elmo or ()), *self.bert]
        return [
            *(model_folder(each) if each in SHIPPED else Path(each) for each in models if each),
            *(Path(each) for each in others if each),
            *(Path(each) for each in self.data if os.path.isfile(each)),
        ]

    def _given(self) -> list[tuple[str, Sequence[object]]]:
        """Return each option that was given, with its values."""
        options: list[tuple[str, Sequence[object]]] = [
            ("--from", [self.start]),
            ("--encoder", [self.encoder]),
            ("--adapters", [] if self.adapters else [None]),
            ("--teacher", [self.teacher]),
            ("--epochs", [self.epochs]),
            ("--seed", [self.seed or None]),
            ("--glove", [self.glove]),
            ("--elmo", self.elmo or [None]),
            *(("--bert", [name]) for name in self.bert),
            ("--abstractness", [self.abstractness]),
            ("--no-pos", [] if self.no_pos else [None]),
            ("--recipe", [self.recipe]),
        ]
        return [(option, values) for option, values in options if None not in values]


def _real(path: str | Path) -> Path:
    """Unlike `Path.resolve`, this raises nothing at a loop of links."""
    return Path(os.path.realpath(path))


def _short(word: str) -> str:
    is_path = Path(word).is_absolute() or any(map(os.path.exists, (word, word.rpartition(":")[0])))
    return Path(word).resolve().name if is_path else word
