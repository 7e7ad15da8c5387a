"""``--jobs``: workers in a pool of processes, each with a share of the cores."""

import gc
import os
import signal
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import cache
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from figcorpus import InputError
from nonliteral.corpus.tagging import Job, Result, Tagger
from nonliteral.corpus.tasks import Task

_THREAD_LIMITS = """
    NONLITERAL_THREADS OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS RAYON_NUM_THREADS
""".split()
_tagger = cache(Tagger)  # Each worker loads the model once.


def core_count() -> int:
    """Count the cores that this process may use, within a container's quota."""
    return int(cpu_count())


def thread_limits(threads: int) -> dict[str, str]:
    """Return the variables that hold a worker's libraries to so many threads."""
    return dict.fromkeys(_THREAD_LIMITS, str(threads))


def tag_in_processes(tasks: Iterable[Task], job: Job, jobs: int) -> Generator[Result, None, None]:
    """Yield results as they come. The workers end with the generator, or with this process."""
    workers_end, own_end = Pipe(duplex=False)
    limits = thread_limits(max(1, round(core_count() / jobs)))
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=[workers_end], env=limits)
    running: set[Future[Result]] = set()
    try:
        # Workers start with the first call. They inherit this, so Ctrl-C cannot hit their imports.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        pool.submit(int)
        signal.signal(signal.SIGINT, handler)
        for task in tasks:
            running.add(pool.submit(_tag, job, task))
            # Queue one extra task, so that workers never idle.
            done, running = wait(running, None if len(running) > jobs else 0, FIRST_COMPLETED)
            yield from (future.result() for future in done)
        while running:
            done, running = wait(running, None, FIRST_COMPLETED)
            yield from (future.result() for future in done)
    except BrokenProcessPool as error:
        raise InputError(
            "A worker ended before its shard was done. If memory ran out, use fewer --jobs. "
            "Run the command again to go on: finished shards are kept."
        ) from error
    finally:
        with workers_end, own_end:
            pool.shutdown(kill_workers=bool(running))


def _start(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C the parent stops the workers.
    gc.set_threshold(100_000)
    threading.Thread(target=_exit_with_parent, args=[pipe], daemon=True).start()


def _exit_with_parent(pipe: Connection) -> None:
    """Exit when the parent dies, which closes the pipe. loky's workers would keep running."""
    with suppress(OSError):
        pipe.poll(None)
    os._exit(0)


def _tag(job: Job, task: Task) -> Result:
    return _tagger(job)(task)
