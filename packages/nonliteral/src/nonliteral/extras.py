"""The message for an optional dependency that is missing."""

from importlib.util import find_spec

from figcorpus import InputError

_MODULES = {"parquet": ("pyarrow",), "ray": ("ray", "pyarrow", "pandas")}


def require(extra: str, purpose: str) -> None:
    """Say how to install an extra, if a part of it is missing."""
    if not all(map(find_spec, _MODULES[extra])):
        raise InputError(
            f"{purpose} needs the extra nonliteral[{extra}]. "
            f'In your copy of nonliteral, run: pip install ".[{extra}]"'
        )
