"""The whole command's time and memory, and the spotter's time against the inventory's size.

python benchmarks/speed/command.py   (Linux or macOS, on an otherwise idle machine)
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

from figcorpus import read_text, split_sentences
from figcorpus.datasets.files import data_path
from idiom_fusion import Idiom, Spotter, builtin_idioms

RUNS = 7


def measure(*arguments: str) -> str:
    """Run the installed command, and return its times and peak memory as table cells."""
    seconds, peaks = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        command = [str(Path(sys.executable).with_name("nonliteral")), *arguments]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        seconds.append(time.perf_counter() - start)
        peaks.append(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    return f"{statistics.median(seconds):.2f} s ({spread}) | {max(peaks):.0f} MB"


def spotting_seconds(spotter: Spotter, sentences: list[list[str]]) -> float:
    return timeit.timeit(lambda: [spotter.find(words) for words in sentences], number=1)


def main() -> None:
    # Named, since chardet would enlarge this process, and a child's peak memory starts from that.
    speech = read_text(data_path("documents/speech_biden_congress_2021.txt"), encoding="utf-8")
    print("| Command | Time | Memory |\n| --- | --- | --- |")
    print(f"| `--help` | {measure('--help')} |")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "speech.txt")
        path.write_text("".join(re.findall(r"\S+\s*", speech)[:3000]), encoding="utf-8")
        print(f"| `tag`, 3,000 words | {measure('tag', str(path))} |")
        print(f"| The same, as JSON Lines | {measure('tag', str(path), '--format', 'jsonl')} |")

    sentences = [[word.text for word in s.words] for s in split_sentences(speech)]
    real = list(builtin_idioms())
    # The made-up idioms begin like real ones, so they crowd the same parts of the index.
    made_up = [
        Idiom(f"{idiom.name.rpartition(' ')[0]} x{copy}x{number}", kind=idiom.kind)
        for copy in range(9)
        for number, idiom in enumerate(real)
    ]
    small, large = Spotter(real), Spotter(real + made_up)
    # Taking turns cancels the machine's drift.
    ratio = statistics.median(
        spotting_seconds(large, sentences) / spotting_seconds(small, sentences) for _ in range(RUNS)
    )
    print(f"\nWith ten times as many idioms, spotting takes {ratio:.2f} times as long.")


if __name__ == "__main__":
    main()
