"""The command line. Each command imports its machinery when it runs, which keeps --help quick."""

import gc
import io
import os
import signal
import sys

import click

from nonliteral.cli.agree import agree
from nonliteral.cli.corpus import corpus
from nonliteral.cli.data import data
from nonliteral.cli.evaluate import evaluate
from nonliteral.cli.messages import Commands
from nonliteral.cli.report import report
from nonliteral.cli.tag import tag
from nonliteral.cli.train import train
from nonliteral.version import VERSION


@click.group(
    cls=Commands,
    commands=[tag, report, corpus, agree, evaluate, train, data],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, message="nonliteral %(version)s")
def app() -> None:
    """Mark the metaphors and idioms in English text.

    Try: nonliteral tag --text "Her joke broke the ice."
    """


def main() -> None:
    """Run the command in ``sys.argv``."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if not sys.stdout.isatty():  # Redirected output is the same as a file's, on Windows too.
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        sys.stdout.reconfigure(errors="backslashreplace")
    # Collecting garbage as often as Python does, and again at exit, would slow a short run.
    gc.set_threshold(100_000)
    # Unwinding removes half-written files. The status is the one that a shell would give.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="nonliteral")
    finally:
        gc.freeze()
        try:
            if sys.stdout is not None:
                sys.stdout.flush()
        except OSError:  # Already reported, or a closed pipe. Python would complain again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
