"""Sentences in, tagged sentences out: one encoder pass, then the spotter, a chunk at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

import figcorpus
from figcorpus import InputError
from figcorpus.limits import LONGEST_WORD
from idiom_fusion import Match, Spotter, Usage
from nonliteral.chunks import Chunk, Key, in_chunks
from nonliteral.extra_idioms import ExtraIdioms, spotter_with, users_idioms
from nonliteral.models import model_folder
from nonliteral.models.encoder import Model
from nonliteral.models.kinds import open_model
from nonliteral.records import IdiomUse, Sentence, from_columns
from nonliteral.token_columns import TokenColumns
from seq_metaphor import WordScores

_Scored = tuple[Chunk[Key], list[list[str]], list[WordScores]]

# Characters either side of an idiom. With no limit, a long sentence would take quadratic time.
_CONTEXT = 2000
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
        self,
        items: Iterable[tuple[Key, figcorpus.Sentence]],
        *,
        weigh: Callable[[Key], int] | None = None,
    ) -> Iterator[list[tuple[Key, Sentence]]]:
        """Like `tag`, with the sentences that are ready together in a list.

        `weigh` gives the memory that a key holds, in words, so that heavy keys make short lists.
        """
        for chunk, words, scores in self._scored(in_chunks(items, self.model.chunk_words, weigh)):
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
            # A pre-split word may be of any length, and the models remember the words they meet.
            words = [[w.text[:LONGEST_WORD] for w in sentence.words] for _, sentence in chunk]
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
            self._use(match, sentence, scores.figurative(match.keywords) if own is None else own)
            for match, own in matches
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
    first = max(sentence.start, start - _CONTEXT)
    text = sentence.text[first - sentence.start : end + _CONTEXT - sentence.start]
    return Usage(text, ((start - first, end - first),), match.idiom.name)
