"""What `nonliteral train fixed.csv --from small` gains on two schemes unlike VUA's.

python benchmarks/accuracy/corrections.py

It learns from 600 sentences of VUA's development texts, and is measured on the test texts. `small`
was trained on neither, though the first set its calibration and threshold. Both
are relabelled by rule, over `small`'s parts of speech.
"""

import csv
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import nonliteral
from figcorpus.datasets import LabelledSentence, load_magpie, load_vua
from figcorpus.metrics import Confusion
from nonliteral.datasets.named import DataSet
from nonliteral.evaluation.idioms import given_scores
from nonliteral.pipeline import Pipeline

SENTENCES = 600
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
NOMINAL = ("DET", "ADJ", "NUM", "NOUN", "PROPN")

Scheme = Callable[[Sequence[bool], Sequence[str]], list[bool]]


def content_words(labels: Sequence[bool], tags: Sequence[str]) -> list[bool]:
    """Only nouns, verbs, adjectives and adverbs are metaphors."""
    return [label and tag in CONTENT for label, tag in zip(labels, tags, strict=True)]


def whole_phrases(labels: Sequence[bool], tags: Sequence[str]) -> list[bool]:
    """A metaphor is marked with the noun phrase that holds it, or that follows it."""
    marked = list(labels)
    for position in (p for p, label in enumerate(labels) if label):
        for step in (1, -1) if tags[position] in NOMINAL else (1,):
            other = position + step
            while 0 <= other < len(tags) and tags[other] in NOMINAL:
                marked[other] = True
                other += step
    return marked


def relabelled(rows: Sequence[LabelledSentence], scheme: Scheme) -> list[LabelledSentence]:
    documents = nonliteral.load().pipe_words(row.words for row in rows)
    return [
        replace(row, labels=tuple(scheme(row.labels, [token.pos for token in document.tokens])))
        for row, document in zip(rows, documents, strict=True)
    ]


def command(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "nonliteral", *map(str, arguments)], check=True)


def write_corrected(rows: Sequence[LabelledSentence], path: Path) -> None:
    """Export a table, and edit its metaphor column as a user would."""
    text = path.with_suffix(".txt")
    text.write_text("".join(" ".join(row.words) + "\n" for row in rows), encoding="utf-8")
    command("tag", text, "--pretokenized", "-o", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *table = csv.reader(file)
    for cells, label in zip(table, (each for row in rows for each in row.labels), strict=True):
        cells[header.index("metaphor")] = "x" if label else ""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([header, *table])


def measure(model: str, test: Sequence[LabelledSentence]) -> list[float]:
    """Return F1 in the scheme, and accuracy on MAGPIE's unseen idioms and VUA's parts of speech."""
    pipeline, idioms = Pipeline.load(model), load_magpie("test")
    answers = list(zip(test, pipeline.model.predict([row.words for row in test]), strict=True))
    metaphors = Confusion.of(
        pair
        for row, scores in answers
        for pair in zip(row.labels, (scores.metaphor >= pipeline.threshold).tolist(), strict=True)
    )
    uses = Confusion.of(
        (row.figurative, score >= pipeline.idiom_threshold)
        for row, score in zip(idioms, given_scores(pipeline, idioms), strict=True)
    )
    tags = [a == b for row, scores in answers for a, b in zip(row.tags, scores.tags, strict=True)]
    return [metaphors.f1, uses.accuracy, sum(tags) / len(tags)]


def main() -> None:
    sample = random.Random(0).sample(list(DataSet("vua", "dev").rows()), SENTENCES)
    lines = ["| Scheme | F1 | Idiom accuracy | Part of speech | `train` took |", "| --- " * 5 + "|"]
    for scheme in (content_words, whole_phrases):
        test = relabelled(load_vua("test"), scheme)
        with tempfile.TemporaryDirectory() as name:
            table, model = Path(name, "fixed.csv"), Path(name, "mine")
            write_corrected(relabelled(sample, scheme), table)
            start = time.perf_counter()
            command("train", table, "--from", "small", "-o", model)
            seconds = time.perf_counter() - start
            pairs = zip(measure("small", test), measure(str(model), test), strict=True)
        cells = " | ".join(f"{100 * before:.1f} → {100 * after:.1f}" for before, after in pairs)
        lines.append(f"| {scheme.__name__.replace('_', ' ')} | {cells} | {seconds:.0f} s |")
    print("\n".join(lines))


if __name__ == "__main__":
    main()
