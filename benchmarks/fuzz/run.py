"""Fuzz the project's own readers, guided by coverage. It needs `pip install atheris`, and no model.

python benchmarks/fuzz/run.py --jobs 4
python benchmarks/fuzz/run.py csv tei --minutes 1

A finding is a hang, a wrong offset, a lost character, or any exception but an InputError that names
the file. Each is written once, as a shortened file and a note. With any, the exit status is 1.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
import traceback
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import atheris
from mutations import mutate

LONGEST, HANG_SECONDS, SHORTENING_SECONDS = 8192, 2, 3
PACKAGES = ["figcorpus", "idiom_fusion", "nonliteral", "seq_metaphor"]


class Hang(BaseException):
    """Not an `Exception`, which a reader might catch."""


class Run:
    """One reader's run. libFuzzer never returns, so this ends the process."""

    def __init__(self, name: str, arguments: argparse.Namespace) -> None:
        from targets import TARGETS

        self.name, self.target, self.arguments = name, TARGETS[name], arguments
        self.path = arguments.work / f"input{self.target.suffix}"
        for seed in self.target.seeds:  # This imports the reader, which could pass for a hang.
            self.path.write_bytes(self.target.pack(seed))
            with suppress(Exception):
                self.target.check(self.path)
        self.tried, self.accepted, self.found = 0, 0, set()
        self.started, self.started_cpu = time.monotonic(), time.process_time()

    def __call__(self, data: bytes) -> None:
        self.tried += 1
        fault, note = self.attempt(data)
        self.accepted += note == "accepted"
        if fault and fault not in self.found:
            self.found.add(fault)
            self.record(data, fault, note)
        if (minutes := (time.monotonic() - self.started) / 60) >= self.arguments.minutes:
            times = f"{minutes:.1f} | {time.process_time() - self.started_cpu:.0f}"
            counts = f"{self.tried:,} | {self.accepted:,} | {len(self.found)}"
            print(f"| {self.name} | {times} | {counts} |", flush=True)
            os._exit(1 if self.found else 0)

    def attempt(self, data: bytes) -> tuple[str, str]:
        """Return the fault and its traceback, or no fault and the reader's verdict."""
        from figcorpus import InputError

        self.path.write_bytes(self.target.pack(data))
        # CPU time, so that a busy machine makes no findings.
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            self.target.check(self.path)
        except (Exception, Hang) as error:
            if isinstance(error, InputError) and self.path.name in str(error):
                return "", "refused"
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if any(name in f.filename for name in [*PACKAGES, "fuzz"])][-1]
            place = "" if isinstance(error, Hang) else f" at {Path(own.filename).name}:{own.lineno}"
            return type(error).__name__ + place, traceback.format_exc(-12)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return "", "accepted"

    def record(self, data: bytes, fault: str, note: str) -> None:
        """Cut out ever smaller pieces while the fault stays, and write what is left."""
        size, deadline = len(data) // 2, time.process_time() + SHORTENING_SECONDS
        while size:
            for start in reversed(range(0, len(data), size)):
                shorter = data[:start] + data[start + size :]
                if time.process_time() < deadline and (result := self.attempt(shorter))[0] == fault:
                    data, note = shorter, result[1]
            size //= 2
        self.arguments.findings.mkdir(parents=True, exist_ok=True)
        stem = self.arguments.findings / f"{self.name}-{zlib.crc32(fault.encode()):08x}"
        stem.with_suffix(self.target.suffix).write_bytes(self.target.pack(data))
        text = f"{fault}\n\n{data!r}\n\n{note}"
        stem.with_suffix(".note.txt").write_text(text, "utf-8", "backslashreplace")


def fuzz(name: str, arguments: argparse.Namespace) -> None:
    def hang(*_: object) -> None:
        raise Hang

    signal.signal(signal.SIGPROF, hang)
    # Readers are imported when their format is met, so the hook stays in place throughout.
    with atheris.instrument_imports(include=PACKAGES):
        run = Run(name, arguments)
        (corpus := (arguments.keep or arguments.work) / name).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(run.target.seeds):
            (corpus / str(number)).write_bytes(seed)
        flags = [f"-seed={arguments.seed}", f"-max_len={LONGEST}", "-len_control=0"]
        # With the usual five changes on top of each other, few inputs keep their syntax.
        flags += ["-mutate_depth=2", f"-artifact_prefix={arguments.findings / name}-"]
        atheris.Setup([sys.argv[0], str(corpus), *flags], run, custom_mutator=mutate)
        atheris.Fuzz()


def launch(name: str, arguments: argparse.Namespace) -> bool:
    """Fuzz a reader in a process of its own, print its row, and tell whether nothing was found."""
    given = {each: getattr(arguments, each) for each in ("minutes", "findings", "seed", "keep")}
    options = [f"--{each}={value}" for each, value in given.items() if value is not None]
    with tempfile.TemporaryDirectory() as work:
        command = [sys.executable, __file__, name, *options, f"--work={work}"]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    print(result.stdout or f"{name} ended early:\n{result.stderr[-2000:]}", end="", flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("readers", nargs="*", help="by default all")
    parser.add_argument("--minutes", type=float, default=10, help="by the clock, for each reader")
    parser.add_argument("--jobs", type=int, default=1, help="readers at a time")
    parser.add_argument("--keep", type=Path, help="a folder of inputs, to go on from next time")
    parser.add_argument("--findings", type=Path, default=Path("findings"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.work:
        fuzz(arguments.readers[0], arguments)

    from targets import TARGETS

    if unknown := set(arguments.readers) - set(TARGETS):
        parser.error(f"There is no reader {unknown.pop()}. Choose from {', '.join(TARGETS)}.")
    arguments.findings.mkdir(parents=True, exist_ok=True)
    print(
        "| Reader | Minutes | CPU seconds | Inputs | Accepted | Findings |\n" + "| --- " * 6 + "|"
    )
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda name: launch(name, arguments), arguments.readers or TARGETS))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
