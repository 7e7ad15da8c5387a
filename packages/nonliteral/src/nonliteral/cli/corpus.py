"""``nonliteral corpus``: its options, and the checks that need no model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nonliteral.cli import options
from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes, warn

if TYPE_CHECKING:
    from nonliteral.corpus.run import Workers

_COUNT = click.IntRange(min=1)


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--output",
    "-o",
    type=Path,
    metavar="DIR",
    required=True,
    help="A new folder, or one to resume.",
)
@click.option(
    "--format",
    "shard_format",
    type=click.Choice(["jsonl", "parquet"]),
    default="jsonl",
    help="jsonl by default. parquet needs the parquet extra.",
)
@click.option("--jobs", type=_COUNT, metavar="N", help="Share the cores among N processes.")
@click.option(
    "--ray",
    "address",
    is_flag=False,
    flag_value="local",
    metavar="[ADDRESS]",
    help="Work on the Ray cluster at HOST:PORT or auto. With no address, on a local Ray.",
)
@click.option(
    "--ray-workers",
    type=_COUNT,
    metavar="N",
    help="By default one for each CPU, or with --device cuda each GPU. More than that share GPUs.",
)
@click.option(
    "--shard-words",
    type=_COUNT,
    metavar="N",
    help="About how many words a shard holds. By default 5,000 to 50,000, by the corpus's size.",
)
@options.reading_options
@options.model_options
def corpus(
    inputs: Sequence[str],
    output: Path,
    shard_format: str,
    jobs: int | None,
    address: str | None,
    ray_workers: int | None,
    shard_words: int | None,
    choice: options.ModelChoice,
    **reading: Any,
) -> None:
    """Tag a large corpus into a folder of shards.

    INPUT is a file or a folder, as for tag. Run the same command again to go on after an
    interruption, or to catch up with inputs that have changed.
    """
    if jobs and address is not None:
        stop("--jobs and --ray are two ways to share the work. Give one or the other.")
    if ray_workers and address is None:
        stop("--ray-workers goes with --ray. Add that, or use --jobs.")
    if choice.threshold is not None and not 0 <= choice.threshold <= 1:
        stop(f"The threshold is {choice.threshold}. Give a number from 0 to 1.")

    from figcorpus import InputError
    from nonliteral.corpus.folder import locked_folder
    from nonliteral.corpus.run import Run
    from nonliteral.corpus.settings import Settings, idioms_checksum, model_checksum
    from nonliteral.corpus.sources import find_sources
    from nonliteral.corpus.tagging import Job, SetupError
    from nonliteral.extras import require
    from nonliteral.models import model_folder

    with stopping_on_mistakes(WRONG_USAGE):
        if shard_format == "parquet":
            require("parquet", "Parquet")
        workers = _workers(jobs, address, ray_workers)
        extra, model = choice.read_idioms(), model_folder(choice.model)
        settings = Settings(
            model=choice.model,
            model_sha256=model_checksum(model),
            idioms_sha256=idioms_checksum(extra),
            format=shard_format,
            threshold=choice.threshold,
            **reading,
        )
        settings.reading(warn)  # It checks the options.
        job = Job(settings=settings, model=model, device=choice.device, idioms=extra)
        sources = find_sources(inputs, output, warn)
        with locked_folder(output, settings) as folder:
            run = Run(folder, sources, job, say)
            try:
                say(run.finish(workers, shard_words))
            except InputError as error:
                stop(str(error), WRONG_USAGE if isinstance(error, SetupError) else FAILED_INPUT)
            except SystemExit:  # From Ctrl-C or a request to terminate.
                say("Stopped. Finished shards are kept: run the same command again to go on.")
                raise
    if folder.manifest.failed:
        raise SystemExit(FAILED_INPUT)


def _workers(jobs: int | None, address: str | None, ray_workers: int | None) -> "Workers | None":
    from nonliteral.corpus.processes import core_count, tag_in_processes
    from nonliteral.extras import require

    if address is not None:
        require("ray", "--ray")
        from nonliteral.corpus.ray_data import tag_on_ray
        from nonliteral.corpus.ray_start import check_address

        check_address(address)
        return partial(tag_on_ray, address=address, workers=ray_workers)
    if jobs is None or jobs == 1:
        return None
    if jobs > (cores := core_count()):
        say(f"Warning: using --jobs {cores}, as there are no more cores than that.")
    return partial(tag_in_processes, jobs=min(jobs, cores))
