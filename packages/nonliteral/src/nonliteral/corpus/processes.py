"""``--jobs``: workers in processes of their own, each with a share of the cores."""

import os
import subprocess
import sys
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue

from figcorpus import InputError
from nonliteral.corpus.messages import pack_job, pack_task, receive, send, unpack_reply
from nonliteral.corpus.tagging import Job, Result
from nonliteral.corpus.tasks import Task

_THREAD_LIMITS = """
    NONLITERAL_THREADS OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS RAYON_NUM_THREADS
""".split()


def core_count() -> int:
    """Count the cores that this process may use, within a container's quota."""
    from joblib import cpu_count

    return int(cpu_count())


def thread_limits(threads: int) -> dict[str, str]:
    """Return the variables that hold a worker's libraries to so many threads."""
    return dict.fromkeys(_THREAD_LIMITS, str(threads))


def tag_in_processes(tasks: Iterable[Task], job: Job, jobs: int) -> Generator[Result, None, None]:
    """Yield results as they come. Workers start as they are needed, and end with the generator."""
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def tag(task: Task) -> Result:
        worker = idle.get()
        try:
            return worker.tag(task)
        finally:
            idle.put(worker)

    pool = ThreadPoolExecutor(jobs)
    running: set[Future[Result]] = set()
    try:
        for task in tasks:
            if len(workers) < jobs:
                # The first workers take the cores that are left over.
                threads = (core_count() + jobs - 1 - len(workers)) // jobs
                workers.append(_Worker(job, threads=max(1, threads)))
                idle.put(workers[-1])
            running.add(pool.submit(tag, task))
            # One task waits, so that no worker does while the next is read.
            done, running = wait(running, None if len(running) > jobs else 0, FIRST_COMPLETED)
            yield from (future.result() for future in done)
        while running:
            done, running = wait(running, None, FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for worker in workers:
            worker.process.kill()
        pool.shutdown(cancel_futures=True)
        for worker in workers:
            with suppress(OSError), worker.process:  # This closes its pipes, and waits for it.
                pass


class _Worker:
    """The near end of ``worker.py``."""

    def __init__(self, job: Job, *, threads: int) -> None:
        self._unsent = [pack_job(job)]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "nonliteral.corpus.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | thread_limits(threads) | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C then reaches only this process, which ends the workers without a traceback.
            start_new_session=True,
        )

    def tag(self, task: Task) -> Result:
        assert self.process.stdin
        assert self.process.stdout
        messages, self._unsent = [*self._unsent, pack_task(task)], []
        try:
            for message in messages:
                send(self.process.stdin, message)
            return unpack_reply(receive(self.process.stdout))
        except (OSError, EOFError) as error:
            raise InputError(
                f"A worker ended with status {self.process.wait()}. If memory ran out, use fewer "
                "--jobs. Run the command again to go on: finished shards are kept."
            ) from error
