"""The command line. Each command imports its machinery when it runs, which keeps --help quick."""

import gc
import io
import os
import signal
import sys
from typing import Annotated

import typer

import nonliteral
from nonliteral.cli.evaluate import evaluate
from nonliteral.cli.tag import tag
from nonliteral.cli.train import train

__all__: list[str] = []

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (tag, evaluate, train):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"nonliteral {nonliteral.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Mark the metaphors and idioms in English text.

    Try: nonliteral tag --text "Her joke broke the ice."
    """


def main() -> None:
    """Run the command in ``sys.argv``."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output is UTF-8 whatever the locale; a terminal keeps its own encoding.
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    # Imports and the spotter make many lasting objects. Searching them for cycles again and again,
    # and once more at exit, would take a good part of a short run.
    gc.set_threshold(100_000)
    # Unwinding, as after Ctrl-C, removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="nonliteral")
    finally:
        gc.freeze()
        try:
            if sys.stdout is not None:
                sys.stdout.flush()
        except OSError:  # Already reported, or a closed pipe. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
