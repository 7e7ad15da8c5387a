"""One run, from a locked folder to a finished one."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain

from nonliteral.corpus.folder import Folder, writing
from nonliteral.corpus.manifest import MANIFEST
from nonliteral.corpus.plan import check_fit, rearrange
from nonliteral.corpus.progress import Progress
from nonliteral.corpus.reading import cause_of_failure
from nonliteral.corpus.sources import Sources
from nonliteral.corpus.tagging import Job, Result, Tagger
from nonliteral.corpus.tasks import Cutter, Task

Workers = Callable[[Iterable[Task], Job], Generator[Result, None, None]]

# A shard is the most that a worker can lose. A small corpus gets enough of them to share out.
_FEWEST_WORDS, _MOST_WORDS, _SHARDS, _BYTES_A_WORD = 5_000, 50_000, 50, 6


class Run:
    """Brings a folder up to date with its inputs. `say` takes warnings, and inputs' failures."""

    def __init__(
        self, folder: Folder, sources: Sources, job: Job, say: Callable[[str], None]
    ) -> None:
        self._folder, self._sources, self._job, self._say = folder, sources, job, say
        self._options = job.settings.reading(lambda message: say(f"Warning: {message}"))
        check_fit(folder, job.settings, sources)

    def finish(self, workers: Workers | None, shard_words: int | None) -> str:
        """Tag what is missing, in this process unless there are `workers`, and sum up."""
        folder, manifest = self._folder, self._folder.manifest
        self._retry_failures()
        with writing(folder.path):
            folder.recover()
            rearrange(folder, self._job.settings, self._sources, self._options.warn)
        for cause in manifest.failed.values():
            self._say(f"Error: {cause}")
        if shard_words is None:
            words = sum(each.size for each in manifest.inputs.values()) // _BYTES_A_WORD
            shard_words = min(max(words // _SHARDS, _FEWEST_WORDS), _MOST_WORDS)
        cutter = Cutter(
            folder, self._sources, self._options, shard_words=shard_words, on_failure=self._fail
        )
        self._progress = Progress(manifest)
        with closing(self._progress):
            tasks = iter(cutter)
            if first := next(tasks, None):  # With nothing to do, no model is loaded.
                job = replace(self._job, layers=tuple(manifest.layers))
                results = (workers or self._tag_here)(chain([first], tasks), job)
                with closing(results):
                    for result in results:
                        self._keep(result)
        with writing(folder.path):
            manifest.spare, manifest.complete = [], True
            folder.sweep()
            folder.save()
        return self._summary()

    def _summary(self) -> str:
        manifest, progress = self._folder.manifest, self._progress
        words = sum(piece.words for shard in manifest.shards.values() for piece in shard.pieces)
        done = f"Tagged {progress.words:,} words, at {progress.rate():,.0f} words/s."
        failed = f" Failed inputs: {len(manifest.failed):,}, listed in its {MANIFEST}."
        shards = f"{len(manifest.shards):,} shard{'s' * (len(manifest.shards) != 1)}"
        return (
            f"{done if progress.words else 'Tagged no new words.'} {self._folder.path} holds "
            f"{words:,} words in {shards}.{failed if manifest.failed else ''}"
        )

    def _retry_failures(self) -> None:
        """Read what failed before, so that it is not tagged up to the same fault in every run."""
        manifest, sources = self._folder.manifest, self._sources
        quiet = replace(self._options, warn=lambda _: None)
        for source in manifest.failed:
            if source in sources.failed or source not in sources.inputs:
                continue
            is_same = manifest.inputs.get(source) == sources.inputs[source]
            if is_same and (cause := cause_of_failure(source, quiet)):
                sources.failed[source] = cause

    def _tag_here(self, tasks: Iterable[Task], job: Job) -> Generator[Result, None, None]:
        tagger = Tagger(job)
        for task in tasks:
            yield tagger(task, self._progress.advance)

    def _keep(self, result: Result) -> None:
        folder, manifest = self._folder, self._folder.manifest
        if result.pieces[0].source in manifest.failed:  # It failed while this was being tagged.
            return
        with writing(folder.path):
            if not manifest.thresholds:
                manifest.thresholds = result.thresholds
                folder.save()
            folder.add(result.name, result.pieces, result.contents)
        self._progress.finish(result.pieces)

    def _fail(self, source: str, cause: str, shards: list[str]) -> None:
        self._say(f"Error: {cause}")
        self._progress.give_up(source)
        with writing(self._folder.path):
            self._folder.fail(source, cause)
            for name in shards:
                self._folder.remove(name)
