"""The message for an optional dependency that is missing."""

from importlib.util import find_spec

from figcorpus import InputError


def require_torch(purpose: str, *modules: str) -> None:
    """Say how to install the ``torch`` extra, if a part of it is missing."""
    if not all(map(find_spec, ("torch", "transformers", *modules))):
        raise InputError(
            f"{purpose} needs the torch extra. "
            'In your copy of nonliteral, run: pip install ".[torch]"'
        )
