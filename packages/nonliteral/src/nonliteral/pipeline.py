"""Sentences in, tagged sentences out: one encoder pass, then the spotter, a chunk at a time."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import figcorpus
from figcorpus import InputError
from idiom_fusion import Match, Spotter, Usage
from nonliteral import idiom_odds
from nonliteral.extra_idioms import ExtraIdioms, spotter_with, users_idioms
from nonliteral.models import model_folder
from nonliteral.models.encoder import Model
from nonliteral.models.kinds import open_model
from nonliteral.records import IdiomUse, Sentence, from_columns
from nonliteral.token_columns import TokenColumns
from seq_metaphor import WordScores

__all__: list[str] = []

Key = TypeVar("Key")
Chunk = list[tuple[Key, figcorpus.Sentence]]
_Scored = tuple[Chunk[Key], list[list[str]], list[WordScores]]

# The first chunk is small, so that results begin at once. Larger ones fill their batches better.
_FIRST_CHUNK_WORDS = 1024
_DECIMALS = 4


@dataclass(frozen=True)
class Pipeline:
    """A model, a spotter, and the scores from which a word and an idiom count as figurative."""

    model: Model
    spotter: Spotter
    threshold: float
    idiom_threshold: float

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str],
        *,
        device: str = "auto",
        threshold: float | None = None,
        idioms: ExtraIdioms = (),
    ) -> "Pipeline":
        """Open the parts. `nonliteral.load` describes the arguments."""
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold is {threshold}. Give a number from 0 to 1.")
        folder = model_folder(model)
        # Loading the model is mostly native code, so it can go on while Python builds the spotter.
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(open_model, folder, device=device)
            extra = users_idioms(idioms)
            spotter = spotter_with(extra)
            opened = loading.result()
        if opened.idioms:
            spotter = spotter_with(extra, opened.idioms)
        if threshold is None:
            return cls(opened, spotter, opened.threshold, opened.idiom_threshold)
        return cls(opened, spotter, threshold, threshold)

    def tag(
        self, items: Iterable[tuple[Key, figcorpus.Sentence]]
    ) -> Iterator[tuple[Key, Sentence]]:
        """Tag sentences in order. Each keeps the key that it came with."""
        for chunk in self.tag_chunks(items):
            yield from chunk

    def tag_chunks(
        self, items: Iterable[tuple[Key, figcorpus.Sentence]]
    ) -> Iterator[list[tuple[Key, Sentence]]]:
        """Like `tag`, with the sentences that are ready together in a list."""
        for chunk, words, scores in self._scored(_chunks(items, self.model.chunk_words)):
            finds = [self.spotter.find(w, s.tags) for w, s in zip(words, scores, strict=True)]
            passages = (
                _passage(sentence, match)
                for (_, sentence), matches in zip(chunk, finds, strict=True)
                for match in matches
            )
            verdicts = iter(self.model.judge(list(passages)))
            yield [
                (key, self._assemble(sentence, each, [(m, next(verdicts)) for m in matches]))
                for (key, sentence), each, matches in zip(chunk, scores, finds, strict=True)
            ]

    def _scored(self, chunks: Iterator[Chunk[Key]]) -> Iterator[_Scored[Key]]:
        """Encode each chunk while the one before is written and the one after is segmented."""

        def score(chunk: Chunk[Key]) -> _Scored[Key]:
            words = [[word.text for word in sentence.words] for _, sentence in chunk]
            return chunk, words, self.model.predict(words)

        # The first chunk waits for no other, so that results begin at once.
        yield from map(score, islice(chunks, 1))
        pool = ThreadPoolExecutor(1)
        waiting: deque[Future[_Scored[Key]]] = deque()
        try:
            while True:
                try:
                    chunk = next(chunks, None)
                except Exception:  # The input is at fault, but what came before it is not lost.
                    yield from (future.result() for future in waiting)
                    raise
                if chunk is None:
                    yield from (future.result() for future in waiting)
                    return
                waiting.append(pool.submit(score, chunk))
                if len(waiting) > 1:
                    yield waiting.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _assemble(
        self,
        sentence: figcorpus.Sentence,
        scores: WordScores,
        matches: Sequence[tuple[Match, float | None]],
    ) -> Sentence:
        """Build the record. A match that comes with no score gets the idiom head's."""
        rounded = scores.metaphor.round(_DECIMALS).tolist()
        columns = TokenColumns(sentence.words, scores.tags, rounded, self.threshold)
        idioms = tuple(
            self._use(
                match, sentence, idiom_odds.figurative(match, scores) if score is None else score
            )
            for match, score in matches
        )
        return from_columns(sentence.text, sentence.start, sentence.end, columns, idioms)

    def _use(self, match: Match, sentence: figcorpus.Sentence, figurative: float) -> IdiomUse:
        start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
        score = round(figurative, _DECIMALS)
        return IdiomUse(
            idiom=match.idiom.name,
            text=sentence.text[start - sentence.start : end - sentence.start],
            start=start,
            end=end,
            figurative=score >= self.idiom_threshold,
            score=score,
            gloss=match.idiom.gloss,
        )


def _passage(sentence: figcorpus.Sentence, match: Match) -> Usage:
    start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
    return Usage(sentence.text, ((start - sentence.start, end - sentence.start),), match.idiom.name)


def _chunks(items: Iterable[tuple[Key, figcorpus.Sentence]], most: int) -> Iterator[Chunk[Key]]:
    chunk = []
    words, limit = 0, _FIRST_CHUNK_WORDS
    try:
        for key, sentence in items:
            chunk.append((key, sentence))
            words += len(sentence.words) + 2
            if words >= limit:
                yield chunk
                chunk, words, limit = [], 0, min(4 * limit, most)
    except Exception:
        yield chunk
        raise
    if chunk:
        yield chunk
