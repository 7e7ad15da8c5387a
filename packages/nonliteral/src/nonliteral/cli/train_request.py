"""What ``nonliteral train`` was asked to do."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nonliteral.cli.messages import stop

__all__: list[str] = []


@dataclass(frozen=True, kw_only=True)
class Request:
    """The command's arguments. An option that was not given is None."""

    data: Sequence[str]
    output: Path
    kind: str
    start: str | None
    encoder: str | None
    epochs: int | None
    seed: int
    device: str

    def check_output(self) -> None:
        """Only an earlier model, with nothing else in its folder, may be replaced."""
        from figcorpus.model_folders import is_replaceable

        if not is_replaceable(self.output):
            stop(
                f"{self.output} exists and holds more than a model. Give -o a new or empty folder."
            )

    def refuse(self, *options: str) -> None:
        """Stop if an option was given that means nothing to this kind of model."""
        for option in options:
            if self._options()[option] is not None:
                stop(f"{option} does not apply to --kind {self.kind}. Leave it out.")

    def card_command(self) -> str:
        """Restate the command without the folders of this machine, since cards get passed on."""
        words = [*map(_short, self.data), "-o", _short(str(self.output))]
        for option, value in self._options().items():
            if value is not None:
                words += [option, _short(value) if isinstance(value, str) else str(value)]
        kind = [] if self.kind == "encoder" else ["--kind", self.kind]
        return shlex.join(["nonliteral", "train", *words, *kind])

    def _options(self) -> dict[str, str | int | None]:
        return {
            "--from": self.start,
            "--encoder": self.encoder,
            "--epochs": self.epochs,
            "--seed": self.seed or None,
        }


def _short(word: str) -> str:
    return Path(word).resolve().name if Path(word).exists() or Path(word).is_absolute() else word
