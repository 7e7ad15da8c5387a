"""Words a second from raw text to JSON Lines, beside a transformers pipeline, in one run.

python benchmarks/speed/throughput.py [MODEL...] [--device cuda]   (on an otherwise idle machine)

The pipeline is token classification over roberta-base, as published taggers are run. Its head is
untrained, which changes no timing. Loading is left out on both sides, and reported apart. On
a GPU both sides use half precision, and the text is repeated eight times.
"""

import argparse
import io
import json
import os
import re
import tempfile
import time
from pathlib import Path

import torch
import transformers

from figcorpus import read_text, split_sentences
from figcorpus.datasets.files import data_path
from figcorpus.readers.files import ReadingOptions
from nonliteral.formats.jsonl import Writer
from nonliteral.formats.writing import WritingOptions
from nonliteral.pipeline import Pipeline
from nonliteral.sources.inputs import Inputs

DOCUMENTS = ("speech_biden_congress_2021", "speech_kennedy_inaugural_1961")
DOCUMENTS += ("book_alice_in_wonderland",)
BATCH_SIZES = {"cpu": (1, 4, 16, 64), "cuda": (16, 64, 256, 1024)}


def sample(text: str, step: int) -> str:
    """Keep every so many sentences, for the slower systems."""
    return "\n\n".join(sentence.text for sentence in list(split_sentences(text))[::step])


def ours(model: str, text: str, device: str) -> tuple[float, str]:
    """Return words a second, and the table's other cells."""
    start = time.perf_counter()
    pipeline = Pipeline.load(model, device=device)
    loading = time.perf_counter() - start
    runtime, inside = pipeline.model.encoder._runtime, []
    predict = runtime.predict
    # On the CPU threads overlap, so shares are of processor time.
    own_clock, whole_clock = time.thread_time, time.process_time
    if device == "cuda":
        own_clock = whole_clock = time.perf_counter

    def timed(*arguments: object) -> object:
        start = own_clock()
        outputs = predict(*arguments)
        inside.append(own_clock() - start)
        return outputs

    runtime.predict = timed
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text(text, encoding="utf-8", newline="")
        writer = Writer(io.StringIO(), WritingOptions())
        start, used = time.perf_counter(), whole_clock()
        for chunk in Inputs([str(path)], ReadingOptions()).tagged_chunks(pipeline):
            for record in chunk:
                writer.write(record)
        seconds, used = time.perf_counter() - start, whole_clock() - used
    return len(text.split()) / seconds, f"{sum(inside) / used:.0%} | {loading:.1f} s"


def theirs(tagger: transformers.Pipeline, text: str, batch_size: int) -> float:
    """Return words a second. Sorting by length spares the pipeline most of its padding."""
    start = time.perf_counter()
    sentences = sorted((re.sub(r"\s+", " ", each.text) for each in split_sentences(text)), key=len)
    file = io.StringIO()
    for tokens in tagger(sentences, batch_size=batch_size):
        file.write(json.dumps(tokens, default=float) + "\n")
    return len(text.split()) / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure words a second against a pipeline.")
    parser.add_argument("models", nargs="*", default=["small", "large"])
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    given = parser.parse_args()
    text = "\n\n".join(read_text(data_path(f"documents/{name}.txt")) for name in DOCUMENTS)
    step = 4 if given.device == "cpu" else 1
    text *= 1 if given.device == "cpu" else 8

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    start = time.perf_counter()
    tagger = transformers.pipeline(
        "token-classification",
        "FacebookAI/roberta-base",
        device=given.device,
        ignore_labels=[],
        dtype=torch.float32 if given.device == "cpu" else torch.float16,
    )
    loading = time.perf_counter() - start
    theirs(tagger, "The first call is slower than the rest.", 1)
    trial = sample(text, 3 * step)
    best = max(BATCH_SIZES[given.device], key=lambda size: theirs(tagger, trial, size))
    baseline = theirs(tagger, sample(text, step), best)

    print(f"{len(text.split()):,} words, {os.cpu_count()} cores, {torch.get_num_threads()} threads")
    print("| System | Words a second | Times the pipeline | Encoder's share | Loading |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| The pipeline, batches of {best} | {baseline:,.0f} | 1 | | {loading:.1f} s |")
    for model in given.models:
        speed, cells = ours(model, sample(text, step) if model == "large" else text, given.device)
        print(f"| `{model}` | {speed:,.0f} | {speed / baseline:.1f} | {cells} |")


if __name__ == "__main__":
    main()
