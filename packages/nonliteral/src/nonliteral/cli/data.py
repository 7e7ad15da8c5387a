"""``nonliteral data``."""

import re
import shlex
from collections.abc import Sequence

import click

from nonliteral.cli.messages import FAILED_INPUT, WRONG_USAGE, say, stop, stopping_on_mistakes, warn

_MOST_LISTED = 10


@click.group()
def data() -> None:
    """Fetch and check the research data sets.

    They are kept in the folder that NONLITERAL_DATA names, or else in your cache. Tagging needs
    none of them.
    """


@data.command("list")
def list_sources() -> None:
    """Show each set's size and licence, and whether you have it."""
    from figcorpus.datasets.files import data_folder
    from figcorpus.datasets.sources import sources
    from nonliteral.datasets.fetching.folder import count_present, in_units, is_begun

    click.echo(f"Data folder: {data_folder()}")
    for source in sources().values():
        is_whole = count_present(source) == len(source.files)
        state = "present" if is_whole else "incomplete" if is_begun(source) else "not fetched"
        click.echo(f"\n{source.name:<12}{in_units(source.size):>7}  {state:<12} {source.title}")
        click.echo(click.wrap_text(f"Licence: {source.licence}", 100, " " * 4, " " * 4))


@data.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--mirror",
    metavar="URL",
    envvar="NONLITERAL_MIRROR",
    help="Fetch from a web server that serves a copy of the data folder. "
    "By default NONLITERAL_MIRROR, or else each file's source.",
)
@click.option(
    "--retries",
    type=click.IntRange(0, 100),
    metavar="N",
    default=4,
    help="How often to try a file again. By default 4.",
)
def get(names: Sequence[str], mirror: str | None, retries: int) -> None:
    """Fetch the files that are missing or damaged.

    NAME is one that `nonliteral data list` shows, or all, which leaves out glove and elmo.
    """
    from figcorpus.datasets.files import data_folder
    from nonliteral.datasets.fetching.download import Downloader
    from nonliteral.datasets.fetching.folder import (
        faults,
        fetch_files,
        in_units,
        named,
        remove_partial_files,
    )

    if mirror and not re.match(r"(?i)https?://[^/]", mirror):
        stop(f'The mirror "{mirror}" is not a web address. Start it with http:// or https://.')
    with stopping_on_mistakes(WRONG_USAGE):
        chosen = named(names)
    downloader = Downloader(mirror=mirror, retries=retries, warn=warn)
    failed = []
    with stopping_on_mistakes(FAILED_INPUT), downloader.session:
        for source in chosen:
            say(f"{source.name}: {source.title}")
            say(f"  Licence: {source.licence}")
            say(f"  Credit: {source.credit}")
            remove_partial_files(source)
            if needed := list(faults(source)):
                size = in_units(sum(file.size for file in needed))
                say(f"  Fetching {len(needed):,} of {len(source.files):,} files, {size}")
            for error in fetch_files(needed, downloader):
                say(f"Error: {error}")
                failed.append(source.name)
            if source.name in failed:
                continue
            click.echo(
                f"{source.name}: {'fetched into' if needed else 'already in'} {data_folder()}"
            )
            if not source.is_pinned:
                paths = shlex.join(str(data_folder() / file.path) for file in source.files)
                click.echo(f"  Use it with: --{source.name} {paths}")
    if failed:
        again = " ".join(dict.fromkeys(failed))
        stop(
            f"Some files are not fetched. Check the connection, then run `nonliteral data get "
            f"{again}` again: it keeps the good files. --mirror names another server.",
            FAILED_INPUT,
        )


@data.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def verify(names: Sequence[str]) -> None:
    """Check the files, and change nothing.

    Without a NAME, every set that you have fetched is checked.
    """
    from figcorpus.datasets.files import data_folder
    from figcorpus.datasets.sources import sources
    from nonliteral.datasets.fetching.folder import faults, is_begun, named

    with stopping_on_mistakes(WRONG_USAGE):
        chosen = named(names) or list(filter(is_begun, sources().values()))
    if not chosen:
        stop(
            f"{data_folder()} holds no data sets. Run `nonliteral data get all`, or set "
            "NONLITERAL_DATA to their folder.",
            FAILED_INPUT,
        )
    failed = []
    for source in chosen:
        found, count = faults(source), len(source.files)
        method = "SHA-256" if source.is_pinned else "structure"
        click.echo(f"{source.name}: {count - len(found):,} of {count:,} files good, by {method}")
        for file, text in list(found.items())[:_MOST_LISTED]:
            click.echo(f"  {data_folder() / file.path} {text}")
        if len(found) > _MOST_LISTED:
            click.echo(f"  and {len(found) - _MOST_LISTED:,} more")
        failed += [source.name] if found else []
    if failed:
        remedy = f"Run `nonliteral data get {' '.join(failed)}`."
        stop(f"Some files are missing or damaged. {remedy}", FAILED_INPUT)
