"""Where results that can be computed again are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path

__all__: list[str] = []


def cache_folder() -> Path:
    """Return ``NONLITERAL_CACHE``, or else the user's cache."""
    named = os.environ.get("NONLITERAL_CACHE")
    return Path(named).expanduser() if named else user_cache_path("nonliteral")
