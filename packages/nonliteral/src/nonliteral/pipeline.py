"""Sentences in, tagged sentences out: one encoder pass, then the spotter, a chunk at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import figcorpus
from figcorpus import InputError
from figcorpus.lemmas import lemmatise_sentence
from idiom_fusion import Match, Spotter, Usage
from nonliteral import idiom_odds
from nonliteral.extra_idioms import ExtraIdioms, spotter_with, users_idioms
from nonliteral.models import model_folder
from nonliteral.models.encoder import Model
from nonliteral.models.kinds import open_model
from nonliteral.records import IdiomUse, Sentence, Token
from seq_metaphor import WordScores

__all__: list[str] = []

Key = TypeVar("Key")

# The first chunk is small, so that results begin at once. Larger ones waste less padding.
_FIRST_CHUNK_WORDS, _CHUNK_WORDS = 1024, 4096
_DECIMALS = 4


@dataclass(frozen=True)
class Pipeline:
    """A model, a spotter, and the score from which a reading counts as figurative."""

    model: Model
    spotter: Spotter
    threshold: float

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
        return cls(opened, spotter, opened.threshold if threshold is None else threshold)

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
        for chunk in _chunks(items):
            words = [[word.text for word in sentence.words] for _, sentence in chunk]
            scores = self.model.predict(words)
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

    def _assemble(
        self,
        sentence: figcorpus.Sentence,
        scores: WordScores,
        matches: Sequence[tuple[Match, float | None]],
    ) -> Sentence:
        """Build the record. A match that comes with no score gets the idiom head's."""
        words = [word.text for word in sentence.words]
        lemmas = lemmatise_sentence(words, scores.tags)
        rounded = scores.metaphor.round(_DECIMALS).tolist()
        tokens = tuple(
            Token(
                text=word.text,
                start=word.start,
                end=word.end,
                lemma=lemma,
                pos=tag,
                metaphor=score >= self.threshold,
                score=score,
            )
            for word, lemma, tag, score in zip(
                sentence.words, lemmas, scores.tags, rounded, strict=True
            )
        )
        content = idiom_odds.content_positions(tokens) if matches else []
        uses = []
        for match, score in matches:
            if score is None:
                score = idiom_odds.adjust(scores.figurative(match.keywords), match, tokens, content)
            uses.append(self._use(match, sentence, score))
        idioms = tuple(uses)
        return Sentence(
            text=sentence.text, start=sentence.start, end=sentence.end, tokens=tokens, idioms=idioms
        )

    def _use(self, match: Match, sentence: figcorpus.Sentence, figurative: float) -> IdiomUse:
        start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
        score = round(figurative, _DECIMALS)
        return IdiomUse(
            idiom=match.idiom.name,
            text=sentence.text[start - sentence.start : end - sentence.start],
            start=start,
            end=end,
            figurative=score >= self.threshold,
            score=score,
            gloss=match.idiom.gloss,
        )


def _passage(sentence: figcorpus.Sentence, match: Match) -> Usage:
    start, end = sentence.words[match.start].start, sentence.words[match.end - 1].end
    return Usage(sentence.text, ((start - sentence.start, end - sentence.start),), match.idiom.name)


def _chunks(
    items: Iterable[tuple[Key, figcorpus.Sentence]],
) -> Iterator[list[tuple[Key, figcorpus.Sentence]]]:
    chunk = []
    words, limit = 0, _FIRST_CHUNK_WORDS
    for key, sentence in items:
        chunk.append((key, sentence))
        words += len(sentence.words) + 2
        if words >= limit:
            yield chunk
            chunk, words, limit = [], 0, _CHUNK_WORDS
    if chunk:
        yield chunk
