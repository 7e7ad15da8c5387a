"""Where the data sets lie, and how their tables are opened."""

import csv
import os
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from figcorpus.datasets.sources import source_of
from figcorpus.errors import InputError


def data_folder() -> Path:
    """Return ``NONLITERAL_DATA``, or else a folder in the user's cache."""
    named = os.environ.get("NONLITERAL_DATA")
    return Path(named).expanduser() if named else user_cache_path("nonliteral") / "data"


def has_data(relative: str) -> bool:
    """Tell whether the data folder holds a file or folder."""
    return os.path.exists(data_folder() / relative)


def data_path(relative: str) -> Path:
    """Return a file or folder in the data folder, or say how to fetch it."""
    path = data_folder() / relative
    if os.path.isfile(path):
        return path
    name, expected = source_of(relative)
    if not path.is_dir() or not any(path.iterdir()):
        raise InputError(
            f"{path} {'is empty' if path.is_dir() else 'does not exist'}. Run `nonliteral data "
            f"get {name}`, or set NONLITERAL_DATA to the folder that holds {relative}."
        )
    # A folder is read as far as it goes, so a download that was stopped would pass unseen.
    if missing := sum(not has_data(each) for each in expected):
        warnings.warn(
            f"{path} lacks {missing:,} of its {len(expected):,} files, so results will differ. "
            f"Run `nonliteral data get {name}`.",
            stacklevel=2,
        )
    return path


def read_table(relative: str, encoding: str = "utf-8") -> list[dict[str, str]]:
    """Read a comma-separated file that has a header."""
    with data_path(relative).open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


def read_lines(path: Path) -> list[str]:
    """Read lines that may themselves hold Unicode line separators."""
    lines = path.read_bytes().decode().split("\n")
    return [line.removesuffix("\r") for line in lines if line]


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    """Refuse a split or variant that a data set does not have."""
    if value not in choices:
        raise InputError(f'There is no {what} "{value}". Choose from {", ".join(choices)}.')


@contextmanager
def parsing(folder: str) -> Iterator[None]:
    """Report files that lack a column or are cut short as bad input."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, ValueError, TypeError, AttributeError, SyntaxError, csv.Error) as error:
        raise InputError(
            f"The files in {data_folder() / folder} are not in the expected format ({error!r}). "
            f"Run `nonliteral data get {source_of(folder)[0]}` to replace them."
        ) from error
