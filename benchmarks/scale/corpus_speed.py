"""The corpus command's speed and storage, and from them an estimate for a billion words.

python benchmarks/scale/corpus_speed.py [--words 500000]   (Linux, on an idle machine)

It needs the ray and parquet extras. Times are for the whole command, with its start.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from scaling_inputs import running_text

from nonliteral.corpus.processes import core_count

BILLION = 1e9
LARGE_SHARE = 25  # `large` gets so many times fewer words.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=500_000)
    size, cores = parser.parse_args().words, core_count()
    jobs = ["--jobs", str(cores)]
    ways = [
        ([], 1, size),
        ([], cores, size),
        (jobs, cores, size),
        (["--ray"], cores, size),
        ([*jobs, "--format", "parquet"], cores, size),
        (["--model", "large"], cores, size // LARGE_SHARE),
    ]
    print("| Options | Cores | Words a second | A billion words: core-hours | Storage |")
    print("| --- " * 5 + "|")
    for options, used, words in ways:
        with tempfile.TemporaryDirectory() as name:
            text, output = Path(name, "text.txt"), Path(name, "tagged")
            running_text(text, words)
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "nonliteral", "corpus", text, "-o", output, *options],
                preexec_fn=partial(os.sched_setaffinity, 0, sorted(os.sched_getaffinity(0))[:used]),
                stderr=subprocess.DEVNULL,
                check=True,
            )
            speed = words / (time.perf_counter() - start)
            stored = sum(path.stat().st_size for path in output.iterdir())
        label = f"`{' '.join(options)}`" if options else "None"
        estimate = f"{BILLION / speed * used / 3600:,.0f} | {stored / words:.0f} GB"
        print(f"| {label} | {used} | {speed:,.0f} | {estimate} |", flush=True)


if __name__ == "__main__":
    main()
