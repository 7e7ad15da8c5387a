"""All that a corpus's records depend on, beside its inputs. A folder never mixes two settings."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from figcorpus.model_folders import CONFIG, model_kind
from figcorpus.plaintext import read_text
from figcorpus.readers.files import ReadingOptions
from idiom_fusion import Idiom
from nonliteral.models import model_folder

_READING = ("pretokenized", "input_format", "text_column", "id_column", "encoding")
_OPTIONS = ("format", "threshold", *_READING)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The command's options. `model` is only for people to read: its checksum identifies it."""

    model: str
    model_sha256: str
    idioms_sha256: str | None
    format: str
    threshold: float | None
    pretokenized: bool
    input_format: str | None
    text_column: str | None
    id_column: str | None
    encoding: str | None = None

    def reading(self, warn: Callable[[str], None]) -> ReadingOptions:
        """Return the options for reading the inputs."""
        return ReadingOptions(**{name: getattr(self, name) for name in _READING}, warn=warn)

    def differences(self, given: "Settings") -> Iterator[str]:
        """Say how these settings, a folder's, differ from those that a command gives."""
        if self.model_sha256 != given.model_sha256:
            yield (
                f"the model {self.model} (checksum {self.model_sha256[:8]}), "
                f"not {given.model} (checksum {given.model_sha256[:8]})"
            )
        if self.idioms_sha256 != given.idioms_sha256:
            both = self.idioms_sha256 and given.idioms_sha256
            yield "other --idioms" if both else "--idioms" if self.idioms_sha256 else "no --idioms"
        for name in _OPTIONS:
            before, now = getattr(self, name), getattr(given, name)
            if before != now:
                yield _spelled(name, before) + (f", not {now}" if before and now else "")


def _spelled(name: str, value: object) -> str:
    option = f"--{name.replace('_', '-')}"
    if value is None or value is False:
        return f"no {option}"
    return option if value is True else f"{option} {value}"


def model_checksum(folder: Path) -> str:
    """Identify a model by its configs, which hold the checksums that loading it checks."""
    folders = list(model_parts(folder))
    if model_kind(folder) == "geb":  # It takes its tags and idioms from small.
        folders.append(model_folder("small"))
    return _checksum([read_text(each / CONFIG).split() for each in folders])


def model_parts(folder: Path) -> Iterator[Path]:
    """Yield a model's folder, and those of the models that it is made of."""
    yield folder
    for config in sorted(folder.glob(f"[!.]*/{CONFIG}")):
        yield from model_parts(config.parent)


def idioms_checksum(idioms: Sequence[Idiom]) -> str | None:
    """Identify the user's idioms, whatever files they came from."""
    return _checksum([astuple(idiom) for idiom in idioms]) if idioms else None


def _checksum(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
