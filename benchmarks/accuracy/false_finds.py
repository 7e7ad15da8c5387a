"""How many figurative finds in everyday documents are real idioms.

python benchmarks/accuracy/false_finds.py          score a seeded sample against false_finds.tsv
python benchmarks/accuracy/false_finds.py --show   print the sample in context, for labelling

The verdicts in false_finds.tsv are model-labelled. They are stored by offset, without the text:

idiom     the idiom, in its figurative sense
literal   the idiom's phrase, but meant literally or as a name
chance    the idiom's words, in another construction
"""

import argparse
import csv
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nonliteral
from figcorpus import read_text
from figcorpus.datasets.files import data_path

SAMPLE, SEED = 200, 0
VERDICTS = Path(__file__).with_suffix(".tsv")
PROSE = (
    "speech_biden_congress_2021.txt",
    "speech_kennedy_inaugural_1961.txt",
    "book_alice_in_wonderland.txt",
)


def documents() -> Iterator[tuple[str, str]]:
    for name in PROSE:
        yield name, read_text(data_path(f"documents/{name}"))
    for row in read_text(data_path("documents/posts_goemotions_dev.tsv")).rstrip().split("\n"):
        text, _, post = row.strip("\r").split("\t")
        yield post, text


def figurative_finds() -> dict[tuple[str, str, str], str]:
    """Map (document, offset, idiom) to the find in its context."""
    names, texts = zip(*documents(), strict=True)
    finds = {}
    for name, document in zip(names, nonliteral.load().pipe(texts), strict=True):
        for use in document.idioms:
            if use.figurative:
                before = document.text[max(0, use.start - 60) : use.start]
                context = f"{before}[{use.text}]{document.text[use.end : use.end + 50]}"
                finds[name, str(use.start), use.idiom] = " ".join(context.split())
    return finds


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure false finds of idioms.")
    parser.add_argument("--show", action="store_true", help="print the sample in context")
    show = parser.parse_args().show
    finds = figurative_finds()
    # Each find draws its own number, so a small change to the product changes little of the sample.
    sample = sorted(finds, key=lambda key: random.Random(f"{SEED} {key}").random())[:SAMPLE]
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        verdicts = {(row["document"], row["start"], row["idiom"]): row["verdict"] for row in rows}
    if show:
        for key in sample:
            print(*key, verdicts.get(key, "?"), finds[key], sep="\t")
        return
    if unread := [key for key in sample if key not in verdicts]:
        sys.exit(f"{len(unread)} sampled finds have no verdict in {VERDICTS.name}. Use --show.")
    print(f"{len(sample)} of {len(finds)} figurative finds")
    for verdict, count in Counter(verdicts[key] for key in sample).most_common():
        print(f"{verdict}: {count} ({count / len(sample):.1%})")


if __name__ == "__main__":
    main()
