"""How the whole command's time and memory grow with its input, and how soon it refuses one.

python benchmarks/scale/scaling.py [--words 2000000] [--only TEXT]
(Linux or macOS, on an idle machine)

Prints the tables of docs/limits.md. The exit status is 1 if a target is missed. The memory target
is for the full size: at a small one, the window has yet to fill.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from scaling_inputs import AWKWARD, REFUSED, SHAPES

FULL_SIZE = 2_000_000
MOST_TIME_GROWTH, MOST_MEMORY_GROWTH, MOST_MEGABYTES = 11, 1.3, 600
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 2, 500


class Run(NamedTuple):
    seconds: float
    first_result: float
    megabytes: float
    status: int
    message: str


class Bench:
    """Makes each input, tags it, and notes the targets that are missed."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.missed: list[str] = []
        self._arguments = arguments

    def chosen(self, names: Iterable[str]) -> list[str]:
        wanted = self._arguments.only
        return [name for name in names if not wanted or any(part in name for part in wanted)]

    def run(self, make: Callable[..., None], file: str, *sizes: int) -> Run:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, file)
            # On Linux a child's peak memory starts from its parent's, so the parent stays small.
            maker = get_context("fork").Process(target=make, args=(path, *sizes))
            maker.start()
            maker.join()
            if maker.exitcode:
                sys.exit(f"{file} could not be made.")
            return self._tag(path)

    def _tag(self, path: Path) -> Run:
        command = [sys.executable, "-m", "nonliteral", "tag", "--format", "jsonl"]
        command += ["--model", self._arguments.model]
        feeder = None
        if path.suffix == ".pipe":
            feeder = subprocess.Popen(["cat", path], stdout=subprocess.PIPE)
        start = time.perf_counter()
        with tempfile.TemporaryFile("w+") as messages:
            process = subprocess.Popen(
                [*command, "-" if feeder else str(path)],
                stdin=feeder.stdout if feeder else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=messages,
            )
            process.stdout.peek()
            first = time.perf_counter() - start
            while process.stdout.read(1 << 16):
                pass
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            messages.seek(0)
            message = messages.read()
        if feeder:
            feeder.stdout.close()
            feeder.wait()
        if self._arguments.processor_time:
            seconds = usage.ru_utime + usage.ru_stime
        megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        return Run(seconds, first, megabytes, os.waitstatus_to_exitcode(status), message)

    def pair(self, name: str, make: Callable[..., None], file: str, size: int) -> tuple[Run, Run]:
        """Tag a tenth of an input, and then all of it."""
        small, large = (self.run(make, file, each) for each in (size // 10, size))
        if small.status or large.status:
            sys.exit(f"{name} failed: {small.message or large.message}")
        self.expect(large.seconds <= MOST_TIME_GROWTH * small.seconds, f"{name}: time")
        return small, large

    def expect(self, is_met: bool, target: str) -> None:
        if not is_met:
            self.missed.append(target)


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def growth(small: Run, large: Run) -> list[str]:
    return [
        f"{small.seconds:.1f} s, {small.megabytes:.0f} MB",
        f"{large.seconds:.1f} s, {large.megabytes:.0f} MB",
        f"{large.seconds / small.seconds:.1f}×",
        f"{large.megabytes / small.megabytes:.2f}×",
    ]


def shapes(bench: Bench, words: int) -> None:
    heading("Input", f"{words // 10:,} words", f"{words:,} words", "Time", "Memory", "First result")
    for name in bench.chosen(SHAPES):
        file, make = SHAPES[name]
        small, large = bench.pair(name, make, file, words)
        most = min(MOST_MEGABYTES, MOST_MEMORY_GROWTH * small.megabytes)
        bench.expect(large.megabytes <= most or words < FULL_SIZE, f"{name}: memory")
        row(name, *growth(small, large), f"{large.first_result:.1f} s")


def awkward(bench: Bench, words: int) -> None:
    heading("Awkward input", "A tenth of it", "All of it", "Time", "Memory")
    for name in bench.chosen(AWKWARD):
        count, make = AWKWARD[name]
        count = count * words // FULL_SIZE
        row(name.format(count), *growth(*bench.pair(name.format(count), make, "a.txt", count)))


def refusals(bench: Bench) -> None:
    heading("Refused input", "Time", "Memory")
    for name in bench.chosen(REFUSED):
        file, make, reason = REFUSED[name]
        run = bench.run(make, file)
        if run.status != 1 or reason not in run.message:
            sys.exit(f"{name} was not refused as expected: {run.message}")
        bench.expect(run.seconds <= REFUSAL_SECONDS, f"{name}: time")
        bench.expect(run.megabytes <= REFUSAL_MEGABYTES, f"{name}: memory")
        row(name, f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=FULL_SIZE, help="the larger size")
    parser.add_argument("--model", default="small")
    parser.add_argument("--only", action="append", help="keep the rows whose names hold this")
    parser.add_argument(
        "--processor-time", action="store_true", help="in place of the clock, on a busy machine"
    )
    arguments = parser.parse_args()
    bench = Bench(arguments)
    shapes(bench, arguments.words)
    awkward(bench, arguments.words)
    refusals(bench)
    if bench.missed:
        sys.exit(f"\nMissed: {'; '.join(bench.missed)}.")


if __name__ == "__main__":
    main()
