"""Kill corpus runs at random moments, and compare what they end with to an unbroken run.

python benchmarks/scale/corpus_stress.py [--kills 50] [--seed 0]   (Linux or macOS)

Whenever a folder is finished it is compared, and a new one is begun. The exit status is 1 if a
record is lost, doubled or changed, or if a kill leaves a shard that is not whole.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from scaling_inputs import running_text, small_files, table

WORDS = 30_000
# Most kills give no chance to tidy up.
SIGNALS = (signal.SIGKILL, signal.SIGKILL, signal.SIGKILL, signal.SIGINT, signal.SIGTERM)


def make_inputs(folder: Path) -> None:
    folder.mkdir()
    running_text(folder / "a.txt", WORDS // 3)
    small_files(folder / "b", WORDS // 6)
    table(folder / "c.csv", WORDS // 3)
    running_text(folder / "d.txt.gz", WORDS // 6)


def start(inputs: Path, output: Path, jobs: int) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "nonliteral", "corpus", inputs, "-o", output]
    command += ["--jobs", str(jobs), "--shard-words", "500"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)


def finish(process: subprocess.Popen[bytes]) -> None:
    messages = process.communicate()[1]
    if process.returncode:
        sys.exit(f"A run that was not killed failed:\n{messages.decode()}")


def shards(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.glob("*.jsonl"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    chance, kills, folders = random.Random(given.seed), Counter(), 0
    with tempfile.TemporaryDirectory() as name:
        inputs = Path(name, "inputs")
        make_inputs(inputs)
        began = time.perf_counter()
        finish(start(inputs, Path(name, "unbroken"), 1))
        seconds, expected = time.perf_counter() - began, shards(Path(name, "unbroken"))

        while kills.total() < given.kills:
            folders += 1
            output = Path(name, str(folders))
            while True:
                before = len(shards(output))
                process = start(inputs, output, jobs=chance.choice((1, 2)))
                if kills.total() == given.kills:
                    break
                try:
                    process.wait(chance.uniform(0.1, 0.6) * seconds)
                    break
                except subprocess.TimeoutExpired:
                    os.killpg(process.pid, chance.choice(SIGNALS))
                    process.communicate()  # The workers hold this pipe too, so they have ended.
                left = shards(output)
                kills["after new shards" if len(left) > before else "before any"] += 1
                if Counter(left) - Counter(expected):
                    sys.exit(f"Kill {kills.total()} left a shard that the unbroken run lacks.")
            finish(process)
            if shards(output) != expected:
                sys.exit(f"After {kills.total()} kills, a finished folder differs.")
    records = sum(shard.count(b"\n") for shard in expected)
    print(f"{kills.total()} kills: {', '.join(f'{n} {when}' for when, n in kills.items())}.")
    print(f"All {folders} folders have the same {records:,} records in {len(expected)} shards.")


if __name__ == "__main__":
    main()
