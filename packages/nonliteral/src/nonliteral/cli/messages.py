"""Messages and progress, which go to standard error, and the exit status."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import click

from nonliteral.controls import CONTROL, visible

FAILED_INPUT, WRONG_USAGE = 1, 2


class Commands(click.Group):
    """A group whose usage errors are safe to show. They may quote the name of any file."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            is_help = isinstance(error, click.exceptions.NoArgsIsHelpError)
            if is_help or not CONTROL.search(error.message):
                raise
            raise click.UsageError(visible(error.format_message()), error.ctx) from error


def say(message: str) -> None:
    """Print one line, above any progress bar."""
    from tqdm import tqdm

    tqdm.write(visible(message), file=sys.stderr)


def warn(message: str) -> None:
    """Print a warning."""
    say(f"Warning: {message}")


def complain(error: Exception) -> None:
    """Print an error that does not end the command."""
    say(f"Error: {error}")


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
