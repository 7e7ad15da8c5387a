"""Messages and progress, which go to standard error, and the exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from nonliteral.controls import visible

__all__: list[str] = []

FAILED_INPUT, WRONG_USAGE = 1, 2


def say(message: str) -> None:
    """Print one line, above any progress bar."""
    from tqdm import tqdm

    tqdm.write(visible(message), file=sys.stderr)


def stop(message: str, status: int = WRONG_USAGE) -> NoReturn:
    """End the command because of a user's mistake."""
    say(f"Error: {message}")
    raise SystemExit(status)


@contextmanager
def stopping_on_mistakes(status: int) -> Iterator[None]:
    """Turn an `InputError` into its message and an exit status."""
    from figcorpus import InputError

    try:
        yield
    except InputError as error:
        stop(str(error), status)
