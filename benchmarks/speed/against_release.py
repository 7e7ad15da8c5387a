"""The whole ``tag`` command beside another installation of it, taking turns in one run.

python benchmarks/speed/against_release.py OTHER/bin/python [--rounds 5]   (on an idle machine)

Both need their bytecode compiled, as pip does when it installs.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from figcorpus import read_text
from figcorpus.datasets.files import data_path

SPEECH = "speech_biden_congress_2021.txt"
BOOKS = ["book_alice_in_wonderland.txt", SPEECH, "tei_wells_time_machine.xml"]


def seconds(python: str, inputs: list[Path], output: Path) -> float:
    start = time.perf_counter()
    subprocess.run([python, "-m", "nonliteral", "tag", *inputs, "-o", output], check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the speed of two installations.")
    parser.add_argument("other", help="The Python that has the other release.")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    books = [data_path(f"documents/{name}") for name in BOOKS]
    print("| Input | Output | The other | This | Speed: median (range) |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as name:
        short = Path(name, "short.txt")
        words = read_text(data_path(f"documents/{SPEECH}")).split(" ")
        short.write_text(" ".join(words[:3000]), encoding="utf-8")
        for title, inputs, suffix in [
            ("Two books and a speech", books, "jsonl"),
            ("Two books and a speech", books, "csv"),
            ("5,426 posts", [data_path("documents/posts_goemotions_dev.tsv")], "jsonl"),
            ("3,000 words", [short], "jsonl"),
        ]:
            pythons, output = [given.other, sys.executable], Path(name, f"out.{suffix}")
            times: dict[str, list[float]] = {python: [] for python in pythons}
            for turn in range(given.rounds * (3 if inputs == [short] else 1)):
                for python in pythons[:: -1 if turn % 2 else 1]:
                    times[python].append(seconds(python, inputs, output))
            theirs, ours = (times[python] for python in pythons)
            ratios = [a / b for a, b in zip(theirs, ours, strict=True)]
            print(
                f"| {title} | {suffix} | {statistics.median(theirs):.2f} s "
                f"| {statistics.median(ours):.2f} s "
                f"| {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}) |",
                flush=True,
            )


if __name__ == "__main__":
    main()
