"""``--ray``: the tasks as a Ray data set, mapped over a pool of actors."""

import logging
import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from figcorpus import InputError
from figcorpus.plaintext import unreadable
from nonliteral.corpus.processes import thread_limits
from nonliteral.corpus.ray_start import LOCAL, connected
from nonliteral.corpus.settings import model_parts
from nonliteral.corpus.tagging import Job, Result, SetupError
from nonliteral.corpus.tasks import Task
from nonliteral.version import VERSION

_TASKS_A_WORKER = 2


def tag_on_ray(
    tasks: Iterable[Task], job: Job, address: str, workers: int | None
) -> Generator[Result, None, None]:
    """Yield results as they come."""
    with connected(address):
        import ray
        from ray.exceptions import RayError

        if address == LOCAL and job.device == "cuda" and not ray.cluster_resources().get("GPU"):
            raise SetupError("Ray finds no GPU on this machine. Use --device cpu.")
        try:
            yield from _results(iter(tasks), job, workers)
        except RayError as error:
            reason = (str(error).strip().splitlines() or [type(error).__name__])[-1].rstrip(".")
            raise InputError(
                f"Ray gave up: {reason}. Every node needs this release of nonliteral, with the "
                "ray extra. Run the command again to go on: finished shards are kept."
            ) from error


def pool_shape(cpus: float, gpus: float, device: str, workers: int | None) -> tuple[int, float]:
    """Return how many actors to start in a cluster, and the share of a GPU that each gets."""
    if device != "cuda":
        return workers or max(1, int(cpus)), 0
    if not gpus and not workers:
        raise SetupError(
            "The Ray cluster has no GPU. Use --device cpu or, if the cluster adds nodes on "
            "demand, say how many GPUs to wait for with --ray-workers."
        )
    workers = workers or int(gpus)
    # A share cannot span two GPUs. Ray counts in ten-thousandths.
    return workers, 10_000 // math.ceil(workers / (gpus or workers)) / 10_000


def _results(tasks: Iterator[Task], job: Job, workers: int | None) -> Iterator[Result]:
    import ray
    from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

    from nonliteral.corpus.ray_actors import Hub

    total = ray.cluster_resources()
    size, gpus = pool_shape(total.get("CPU", 0), total.get("GPU", 0), job.device, workers)
    # On this node, the hub is lost only if the run is.
    here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    hub: Any = ray.remote(Hub).options(num_cpus=0, scheduling_strategy=here).remote()
    waiting: set[int] = set()
    numbered = enumerate(tasks)

    def feed(count: int) -> None:
        for _ in range(count):
            number, task = next(numbered, (-1, None))
            ray.get(hub.put.remote(task))
            if task is None:
                return
            waiting.add(number)

    feed(size * _TASKS_A_WORKER + 1)
    dataset = _dataset(hub, job, size=min(size, len(waiting)), gpus=gpus)
    for block in dataset.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
        for number in block["number"].to_pylist():
            if number not in waiting:  # Ray did it again, after losing a node.
                continue
            result = ray.get(hub.collect.remote(number))
            if isinstance(result, InputError):
                raise result
            yield result
            waiting.remove(number)
            feed(1)
    if waiting:
        raise InputError("Ray ended with work undone. Run the same command again to go on.")


def _dataset(hub: Any, job: Job, *, size: int, gpus: float) -> Any:
    import ray
    import ray.data

    from nonliteral.corpus.ray_actors import HubSource, TaggingActor

    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    # Ray would hold rows back to fill larger blocks, while the hub waited for their results.
    context.target_max_block_size = 1
    # A resume may read through a large file for long, before it has a task to give.
    context.execution_no_progress_timeout_s = -1
    # Without a GPU of its own, an actor must not take one that it happens to see.
    job = job if gpus else replace(job, device="cpu")
    files = ray.put(_model_files(job.model))
    # With no CPU, reading takes no actor's place, and is not fused with the actors' work.
    source = ray.data.read_datasource(HubSource(hub), num_cpus=0, override_num_blocks=1)
    return source.map_batches(
        TaggingActor,
        fn_constructor_args=(hub, job, VERSION, files),
        batch_size=None,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(
            size=size, max_tasks_in_flight_per_actor=_TASKS_A_WORKER
        ),
        num_cpus=1,
        num_gpus=gpus,
        runtime_env={"env_vars": thread_limits(1) | {"ORT_DISABLE_TELEMETRY": "1"}},
    )


def _model_files(folder: Path) -> dict[str, bytes]:
    paths = [path for part in model_parts(folder) for path in part.iterdir() if path.is_file()]
    try:
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    except OSError as error:
        raise unreadable(folder, error) from error
