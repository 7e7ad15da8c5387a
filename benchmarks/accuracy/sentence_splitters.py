"""Compare sentence splitters on texts whose sentences are known.

pip install sentencex syntok pysbd
python benchmarks/accuracy/sentence_splitters.py
"""

import time
from collections.abc import Callable, Iterable
from itertools import accumulate, groupby

import pysbd
import sentencex
from syntok import segmenter

from figcorpus import read_text, split_sentences
from figcorpus.datasets import load_vua_shared_task
from figcorpus.datasets.files import data_path
from figcorpus.joining import join_words

SPLITTERS: dict[str, Callable[[str], Iterable[str]]] = {
    "figcorpus": lambda text: (sentence.text for sentence in split_sentences(text)),
    "sentencex": lambda text: sentencex.segment("en", text),
    "syntok": lambda text: (
        "".join(token.value for token in sentence)
        for paragraph in segmenter.analyze(text)
        for sentence in paragraph
    ),
    "pysbd": pysbd.Segmenter(language="en", clean=False).segment,
}


def web_paragraphs() -> list[list[str]]:
    paragraphs: list[list[str]] = []
    for path in sorted(data_path("documents").glob("ewt_*.conllu")):
        for line in read_text(path).splitlines():
            if line.startswith(("# newdoc", "# newpar")):
                paragraphs.append([])
            elif line.startswith("# text = "):
                paragraphs[-1].append(line.removeprefix("# text = "))
    return [paragraph for paragraph in paragraphs if paragraph]


def vua_paragraphs() -> list[list[str]]:
    """VUA has no paragraphs, so take runs of up to ten sentences that end in a stop."""
    texts = [join_words(sentence.words).text for sentence in load_vua_shared_task("train")]
    runs = groupby(texts, key=lambda text: text.rstrip("’").endswith((".", "?", "!")))
    whole = [list(run) for has_stop, run in runs if has_stop]
    return [run[start : start + 10] for run in whole for start in range(0, len(run), 10)]


def boundaries(sentences: Iterable[str]) -> set[int]:
    """Count in letters and digits, so that no splitter loses by where it puts a quotation mark."""
    ends = list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))
    return set(ends) - {0, ends[-1]} if ends else set()


def main() -> None:
    print("| Text | Splitter | Boundary F1 | Time against figcorpus |\n| --- | --- | --- | --- |")
    for corpus, paragraphs in (("VUA train", vua_paragraphs()), ("EWT", web_paragraphs())):
        truth = [boundaries(paragraph) for paragraph in paragraphs]
        seconds = {}
        for name, split in SPLITTERS.items():
            start = time.process_time()
            results = [list(split(" ".join(paragraph))) for paragraph in paragraphs]
            seconds[name] = time.process_time() - start
            pairs = list(zip(truth, map(boundaries, results), strict=True))
            f1 = 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)
            ratio = seconds[name] / seconds["figcorpus"]
            print(f"| {corpus} | {name} | {100 * f1:.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
