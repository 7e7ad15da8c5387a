"""The parts of ``--ray`` that run in the cluster. Ray imports this module there."""

import asyncio
import gc
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray
from ray.data import Datasource, ReadTask
from ray.data.block import BlockMetadata

from figcorpus import InputError
from nonliteral.corpus.tagging import Job, Result, SetupError, Tagger
from nonliteral.corpus.tasks import Task
from nonliteral.version import VERSION

_ATTEMPTS = 5  # Ray Data would try for ever, even a task that kills each worker it meets.


class Hub:
    """Holds each task until its result is collected, so that Ray can try it again after a loss."""

    def __init__(self) -> None:
        self._tasks: dict[int, Task] = {}
        self._results: dict[int, Result | InputError] = {}
        self._attempts: Counter[int] = Counter()
        self._count = 0
        self._is_closed = False
        self._changed = asyncio.Condition()

    async def put(self, task: Task | None) -> None:
        """Add a task, or with None, say that there are no more."""
        async with self._changed:
            if task is None:
                self._is_closed = True
            else:
                self._tasks[self._count] = task
                self._count += 1
            self._changed.notify_all()

    async def wait_for(self, number: int) -> bool:
        """Wait for a task to be added, and return False if it never will be."""
        async with self._changed:
            await self._changed.wait_for(lambda: number < self._count or self._is_closed)
        return number < self._count

    async def attempt(self, number: int) -> tuple[Task | None, int]:
        """Return a task, or None if it is done, and how often it has been attempted."""
        self._attempts[number] += 1
        return self._tasks.get(number), self._attempts[number]

    async def finish(self, number: int, result: Result | InputError) -> None:
        """Store a task's result, unless another attempt was quicker."""
        if self._tasks.pop(number, None):
            self._results[number] = result

    async def collect(self, number: int) -> Result | InputError:
        """Return a result, and forget it."""
        del self._attempts[number]
        return self._results.pop(number)


class HubSource(Datasource):
    """The tasks' numbers as a data set, a block for each, without knowing how many will come."""

    def __init__(self, hub: Any) -> None:
        super().__init__()
        self._hub = hub

    def estimate_inmemory_data_size(self) -> None:
        return None

    def get_read_tasks(self, *_: Any, **__: Any) -> list[ReadTask]:
        hub = self._hub

        def read() -> Iterator[pa.Table]:
            for number in count():
                if not ray.get(hub.wait_for.remote(number)):
                    return
                yield pa.table({"number": [number]})

        unknown = BlockMetadata(num_rows=None, size_bytes=None, input_files=None, exec_stats=None)
        return [ReadTask(read, unknown)]


class TaggingActor:
    """Loads the model once. Its files come through Ray, so the node needs no shared disk."""

    def __init__(
        self, hub: Any, job: Job, release: str, files: "ray.ObjectRef[Mapping[str, bytes]]"
    ) -> None:
        gc.set_threshold(100_000)
        self._hub = hub
        self._tagger: Tagger | InputError
        try:
            self._tagger = _load(job, release, ray.get(files))
        except InputError as error:  # Raised here, it would reach the user as Ray's traceback.
            self._tagger = SetupError(f"On a Ray worker: {error}")

    def __call__(self, block: pa.Table) -> Iterator[pa.Table]:
        for number in block["number"].to_pylist():
            task, attempts = ray.get(self._hub.attempt.remote(number))
            if task is not None:
                ray.get(self._hub.finish.remote(number, self._result(task, attempts)))
        yield block

    def _result(self, task: Task, attempts: int) -> Result | InputError:
        if isinstance(self._tagger, InputError):
            return self._tagger
        if attempts > _ATTEMPTS:
            return InputError(
                f"{_ATTEMPTS} Ray workers ended while tagging {task.pieces[0].source}. If memory "
                "ran out, use fewer --ray-workers. Run the command again to go on: finished "
                "shards are kept."
            )
        return self._tagger(task)


def _load(job: Job, release: str, files: Mapping[str, bytes]) -> Tagger:
    if release != VERSION:
        raise InputError(
            f"nonliteral is at {VERSION}, not {release}. Install the same release on every node."
        )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        for relative, contents in files.items():
            Path(name, relative).parent.mkdir(parents=True, exist_ok=True)
            Path(name, relative).write_bytes(contents)
        try:
            return Tagger(replace(job, model=Path(name)))
        except InputError as error:
            raise InputError(str(error).replace(name, job.settings.model)) from error
