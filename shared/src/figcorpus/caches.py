"""Where results that can be computed again are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from figcorpus.errors import InputError


def cache_folder() -> Path:
    """Return ``NONLITERAL_CACHE``, or else the user's cache."""
    named = os.environ.get("NONLITERAL_CACHE")
    return Path(named).expanduser() if named else user_cache_path("nonliteral")


@contextmanager
def caching() -> Iterator[None]:
    """Say how to move the cache, if it cannot be written."""
    try:
        yield
    except InputError as error:
        if not (isinstance(error.__cause__, OSError) and "cannot be written" in str(error)):
            raise
        raise InputError(f"{error} NONLITERAL_CACHE names another folder for the cache.") from error
