"""Examples as a teacher sees them, for a smaller model to learn from."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError
from tqdm import tqdm

from figcorpus.atomic import replacing_path
from figcorpus.caches import caching
from figcorpus.spelling import is_wordlike
from idiom_fusion import Spotter
from nonliteral.training.held_out import HeldOut
from seq_metaphor import EncoderModel, WordScores
from seq_metaphor.encoder.config import TAGS
from seq_metaphor.encoder.examples import Example, IdiomLabel

_MOST_USES = {True: 14, False: 64}  # Of an idiom's figurative and literal readings.
_TRUST_IN_LABELS = 0.5  # Where the data has a label of its own, against the teacher's.
_VECTOR_WIDTH = 256
_CHUNK = 2000

Arrays = dict[str, NDArray[Any]]


def balanced(examples: Sequence[Example]) -> list[Example]:
    """Keep a random few figurative uses of each idiom, and more of its literal ones."""
    counts: Counter[tuple[str, bool]] = Counter()
    kept = []
    for example in random.Random(0).sample(examples, len(examples)):
        if example.idioms and not example.metaphors:
            key = example.idioms[0].idiom, bool(example.idioms[0].figurative)
            counts[key] += 1
            if counts[key] > _MOST_USES[key[1]]:
                continue
        kept.append(example)
    return kept


def taught(
    teacher: EncoderModel, examples: Sequence[Example], held_out: HeldOut, cache: Path
) -> Iterator[Example]:
    """Give each example the teacher's labels and vectors. Its answers are kept in `cache`."""
    sentences = [example.words for example in examples]
    sample = sentences[:: max(1, len(sentences) // 400)]
    shorten = _Shortening.of(np.concatenate(teacher.embed(sample)))
    spotter = Spotter()
    starts = range(0, len(examples), _CHUNK)
    for start in tqdm(starts, desc="Asking the teacher", leave=False, disable=None):
        chunk = sentences[start : start + _CHUNK]
        key = shorten.matrix.tobytes() + repr(chunk).encode(errors="replace")
        name = hashlib.sha256(key).hexdigest()
        answers = _answers(teacher, chunk, shorten, cache / f"{name[:32]}.safetensors")
        end = 0
        for example in examples[start : start + _CHUNK]:
            own = slice(end, end := end + len(example.words))
            tags = tuple(TAGS[index] for index in answers["tags"][own])
            scores = WordScores(answers["metaphor"][own], tags, answers["idiom"][own])
            labelled = _with_labels(example, scores, spotter, held_out)
            yield replace(labelled, vectors=answers["vectors"][own])


class _Shortening(NamedTuple):
    """A map from the teacher's vectors to their principal components, of mean variance one."""

    mean: NDArray[np.float32]
    matrix: NDArray[np.float32]

    @classmethod
    def of(cls, vectors: NDArray[np.float32]) -> "_Shortening":
        mean, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
        scaled = (vectors - mean) / spread
        variances, axes = np.linalg.eigh(scaled.T @ scaled / len(scaled))
        size = np.sqrt(variances[-_VECTOR_WIDTH:].mean())
        return cls(mean, axes[:, -_VECTOR_WIDTH:] / spread[:, None] / size)

    def __call__(self, vectors: NDArray[np.float32]) -> NDArray[np.float16]:
        return ((vectors - self.mean) @ self.matrix).astype(np.float16)


def _answers(
    teacher: EncoderModel,
    sentences: Sequence[Sequence[str]],
    shorten: _Shortening,
    path: Path,
) -> Arrays:
    try:
        return safetensors.numpy.load_file(path)
    except (FileNotFoundError, SafetensorError):
        results = teacher.predict_and_embed(sentences)
    arrays: Arrays = {
        "metaphor": np.concatenate([scores.metaphor for scores, _ in results]),
        "idiom": np.concatenate([scores._idiom_logits for scores, _ in results]),
        "tags": np.array([TAGS.index(tag) for scores, _ in results for tag in scores.tags], "u1"),
        "vectors": shorten(np.concatenate([vectors for _, vectors in results])),
    }
    with caching(), replacing_path(path) as temporary:
        temporary.write_bytes(safetensors.numpy.save(arrays))
    return arrays


def _with_labels(
    example: Example, scores: WordScores, spotter: Spotter, held_out: HeldOut
) -> Example:
    idioms = [
        replace(use, figurative=_mixed(use.figurative, scores.figurative(use.positions)))
        for use in example.idioms
    ]
    matches = spotter.find(example.words, scores.tags)
    taken = {position for use in idioms for position in use.positions}
    taken.update(p for m in matches if held_out.has_idiom(m.idiom.name) for p in m.keywords)
    idioms += [
        IdiomLabel(
            idiom=m.idiom.name, positions=m.keywords, figurative=scores.figurative(m.keywords)
        )
        for m in matches
        if taken.isdisjoint(m.keywords)
    ]
    blank = (None,) * len(example.words)
    labels = zip(example.words, example.metaphors or blank, scores.metaphor.tolist(), strict=True)
    tags = zip(example.words, example.tags or blank, scores.tags, strict=True)
    return Example(
        words=example.words,
        metaphors=tuple(_mixed(a, b) if is_wordlike(word) else None for word, a, b in labels),
        tags=tuple((a or b) if is_wordlike(word) else None for word, a, b in tags),
        idioms=tuple(idioms),
    )


def _mixed(label: float | None, score: float) -> float:
    return score if label is None else _TRUST_IN_LABELS * label + (1 - _TRUST_IN_LABELS) * score
