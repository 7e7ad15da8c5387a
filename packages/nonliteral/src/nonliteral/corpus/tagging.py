"""A worker's job, wherever it runs: from a task to the bytes of its shard."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from figcorpus import InputError, Sentence, Word
from figcorpus.documents import InputText, SentenceNote
from idiom_fusion import Idiom
from nonliteral.corpus.manifest import Piece
from nonliteral.corpus.reading import Row
from nonliteral.corpus.settings import Settings, model_checksum
from nonliteral.corpus.shards import encoded
from nonliteral.corpus.tasks import Task
from nonliteral.writers.jsonl import JsonLinesWriter


class SetupError(InputError):
    """The model or the device cannot be used. That is wrong usage, though a worker finds it."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """What a worker needs in order to load the model."""

    settings: Settings
    model: Path
    device: str
    idioms: tuple[Idiom, ...]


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

        self._format = job.settings.format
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
        rows = [row for part in task.parts if not isinstance(part, bytes) for row in part]
        lines = self._lines(rows, on_words)
        contents = b"".join(
            part if isinstance(part, bytes) else b"".join(islice(lines, len(part)))
            for part in task.parts
        )
        pipeline, model = self._pipeline, self._pipeline.model
        thresholds = {
            "applied": {"word": pipeline.threshold, "idiom": pipeline.idiom_threshold},
            "default": {"word": model.threshold, "idiom": model.idiom_threshold},
        }
        return Result(task.name, task.pieces, encoded(contents, self._format), thresholds)

    def _lines(self, rows: list[Row], on_words: Callable[[int], None]) -> Iterator[bytes]:
        items = ((row, Sentence(*row.span, tuple(Word(*w) for w in row.words))) for row in rows)
        for chunk in self._pipeline.tag_chunks(items):
            text = io.StringIO(newline="\n")
            writer = JsonLinesWriter(text)
            for row, sentence in chunk:
                notes = {row.number: SentenceNote(times=row.times)} if row.times else {}
                document = InputText(row.source, row.doc, "", row.columns, notes=notes)
                writer.write(document, row.number, sentence)
            on_words(sum(len(sentence.text.split()) for _, sentence in chunk))
            yield from text.getvalue().encode().splitlines(keepends=True)
