"""The data folder, a source at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from tqdm import tqdm

from figcorpus import InputError
from figcorpus.atomic import remove_abandoned
from figcorpus.datasets.files import data_folder, has_data
from figcorpus.datasets.sources import Source, SourceFile, sources
from nonliteral.datasets.fetching.checks import fault
from nonliteral.datasets.fetching.download import Downloader, FetchError

# More than this suggests that the server is down, and a source may have 1,700 files.
_MOST_FAILURES = 3


def named(names: Sequence[str]) -> list[Source]:
    """Return each source once. `all` leaves out the gigabytes of vectors."""
    chosen: dict[str, Source] = {}
    for argument in names:
        name = argument.lower().partition(":")[0]
        found = {
            each.name: each
            for each in sources().values()
            if name in (each.name, *each.also) or (name == "all" and each.is_pinned)
        }
        if not found:
            raise InputError(
                f'There is no "{argument}" to fetch. Choose from {", ".join(sources())}, or all.'
            )
        chosen |= found
    return list(chosen.values())


def count_present(source: Source) -> int:
    """Count the files that are there, without reading them."""
    return sum(has_data(file.path) for file in source.files)


def is_begun(source: Source) -> bool:
    """Tell whether a file is there which no other source could have brought."""
    others = {f.path for each in sources().values() if each is not source for f in each.files}
    return any(has_data(file.path) for file in source.files if file.path not in others)


def faults(source: Source) -> dict[SourceFile, str]:
    """Say what is wrong with each file that is missing or damaged."""
    found = ((file, fault(file, data_folder() / file.path)) for file in source.files)
    return {file: text for file, text in found if text}


def remove_partial_files(source: Source) -> None:
    """Delete the partial downloads of killed runs, even of files that were fetched since."""
    for folder in {PurePosixPath(file.path).parent for file in source.files}:
        remove_abandoned(data_folder() / folder)


def fetch_files(files: Sequence[SourceFile], downloader: Downloader) -> Iterator[FetchError]:
    """Fetch files, and yield the failures."""
    folders = {parent for file in files for parent in PurePosixPath(file.path).parents[:-1]}
    total, done, failures = sum(file.size for file in files), 0, 0
    try:
        with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar:

            def progress(received: int) -> None:
                bar.update(done + received - bar.n)

            for file in files:
                try:
                    downloader.fetch(file, data_folder() / file.path, progress)
                except FetchError as error:
                    yield error
                    if (failures := failures + 1) == _MOST_FAILURES:
                        return
                done += file.size
    finally:
        # An empty folder would pass for a data set.
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                (data_folder() / folder).rmdir()


def in_units(size: int) -> str:
    """Write a size as people say it."""
    if size >= 10**9:
        return f"{size / 10**9:.1f} GB"
    return f"{size / 10**6:.0f} MB" if size >= 10**6 else f"{size / 1000:.0f} kB"
