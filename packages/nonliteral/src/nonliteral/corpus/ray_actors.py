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

import nonliteral
from figcorpus import InputError
from nonliteral.corpus.messages import pack_reply, unpack_job, unpack_task
from nonliteral.corpus.tagging import Result, SetupError, Tagger

_ATTEMPTS = 5  # Ray Data would try for ever, even a task that kills each worker it meets.


class Hub:
    """Holds each task until its shard is written, so that Ray can read it again after a loss."""

    def __init__(self) -> None:
        self._waiting: dict[int, bytes] = {}
        self._attempts: Counter[int] = Counter()
        self._count = 0
        self._is_closed = False
        self._changed = asyncio.Condition()

    async def put(self, task: bytes | None) -> None:
        """Add a task, or with None, say that there are no more."""
        async with self._changed:
            if task is None:
                self._is_closed = True
            else:
                self._waiting[self._count] = task
                self._count += 1
            self._changed.notify_all()

    async def get(self, number: int) -> bytes | None:
        """Wait for a task. One that is done is empty, and after the last comes None."""
        async with self._changed:
            await self._changed.wait_for(lambda: number < self._count or self._is_closed)
        return self._waiting.get(number, b"") if number < self._count else None

    async def attempt(self, number: int) -> int:
        """Count an attempt at a task, and return how many there have been."""
        self._attempts[number] += 1
        return self._attempts[number]

    async def drop(self, number: int) -> None:
        """Forget a task that is done."""
        del self._waiting[number], self._attempts[number]


class HubSource(Datasource):
    """The hub's tasks as a data set, a block for each, without knowing how many will come."""

    def __init__(self, hub: Any) -> None:
        super().__init__()
        self._hub = hub

    def estimate_inmemory_data_size(self) -> None:
        return None

    def get_read_tasks(self, *_: Any, **__: Any) -> list[ReadTask]:
        hub = self._hub

        def read() -> Iterator[pa.Table]:
            for number in count():
                if (task := ray.get(hub.get.remote(number))) is None:
                    return
                yield _row(number, task)

        unknown = BlockMetadata(num_rows=None, size_bytes=None, input_files=None, exec_stats=None)
        return [ReadTask(read, unknown)]


class TaggingActor:
    """Loads the model once. Its files come through Ray, so the node needs no shared disk."""

    def __init__(
        self, hub: Any, job: bytes, release: str, files: "ray.ObjectRef[Mapping[str, bytes]]"
    ) -> None:
        gc.set_threshold(100_000)
        self._hub = hub
        self._tagger: Tagger | InputError
        try:
            self._tagger = _load(job, release, ray.get(files))
        except InputError as error:  # Raised here, it would reach the user as Ray's traceback.
            self._tagger = SetupError(f"On a Ray worker: {error}")

    def __call__(self, block: pa.Table) -> Iterator[pa.Table]:
        for row in block.to_pylist():
            number, task = row["number"], row["data"]
            yield _row(number, task and pack_reply(self._reply(number, task)))

    def _reply(self, number: int, message: bytes) -> Result | InputError:
        if isinstance(self._tagger, InputError):
            return self._tagger
        task = unpack_task(message)
        if ray.get(self._hub.attempt.remote(number)) > _ATTEMPTS:
            return InputError(
                f"{_ATTEMPTS} Ray workers ended while tagging {task.pieces[0].source}. If memory "
                "ran out, use fewer --ray-workers. Run the command again to go on: finished "
                "shards are kept."
            )
        return self._tagger(task)


def _load(message: bytes, release: str, files: Mapping[str, bytes]) -> Tagger:
    if release != nonliteral.__version__:
        raise InputError(
            f"nonliteral is at {nonliteral.__version__}, not {release}. "
            "Install the same release on every node."
        )
    job = unpack_job(message)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        for relative, contents in files.items():
            Path(name, relative).parent.mkdir(parents=True, exist_ok=True)
            Path(name, relative).write_bytes(contents)
        try:
            return Tagger(replace(job, model=Path(name)))
        except InputError as error:
            raise InputError(str(error).replace(name, job.settings.model)) from error


def _row(number: int, data: bytes) -> pa.Table:
    return pa.table({"number": [number], "data": pa.array([data], pa.large_binary())})
