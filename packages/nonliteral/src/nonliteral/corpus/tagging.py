"""A worker's job, wherever it runs: from a task to the bytes of its shard."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from figcorpus import InputError
from idiom_fusion import Idiom
from nonliteral.corpus.manifest import Piece
from nonliteral.corpus.settings import Settings, model_checksum
from nonliteral.corpus.shards import encoded
from nonliteral.corpus.tasks import Task
from nonliteral.formats.jsonl import as_json
from nonliteral.records.layers import LAYERS
from nonliteral.records.record import Untagged, as_dict


class SetupError(InputError):
    """The model or the device cannot be used. That is wrong usage, though a worker finds it."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a worker needs in order to load the model. `layers` are those of the folder."""

    settings: Settings
    model: Path
    device: str
    idioms: tuple[Idiom, ...]
    layers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """A finished task. Only a worker has the model, so it also tells the thresholds."""

    name: str
    pieces: list[Piece]
    contents: bytes
    thresholds: dict[str, dict[str, float]]


class Tagger:
    """Holds a loaded model."""

    def __init__(self, job: Job) -> None:
        from nonliteral.pipeline import Pipeline

        self._format, self._layers = job.settings.format, LAYERS.only(job.layers)
        try:
            self._pipeline = Pipeline.load(
                job.model, device=job.device, threshold=job.settings.threshold, idioms=job.idioms
            )
        except InputError as error:
            raise SetupError(str(error)) from error
        if model_checksum(job.model) != job.settings.model_sha256:
            raise SetupError(
                f"The model {job.settings.model} changed during the run. Put the earlier one back."
            )

    def __call__(self, task: Task, on_words: Callable[[int], None] = lambda _: None) -> Result:
        """Tag a task. `on_words` hears of progress within it."""
        records = [each for part in task.parts if not isinstance(part, bytes) for each in part]
        lines = self._lines(records, on_words)
        contents = b"".join(
            part if isinstance(part, bytes) else b"".join(islice(lines, len(part)))
            for part in task.parts
        )
        used = self._pipeline.provenance
        thresholds = {"applied": used.thresholds, "default": used.default_thresholds}
        shard = encoded(contents, self._format, self._layers)
        return Result(task.name, task.pieces, shard, thresholds)

    def _lines(self, records: list[Untagged], on_words: Callable[[int], None]) -> Iterator[bytes]:
        for chunk in self._pipeline.tag_chunks(records):
            on_words(sum(len(record.sentence.text.split()) for record in chunk))
            yield from (as_json(as_dict(record, self._layers)).encode() + b"\n" for record in chunk)
