"""Sentences in, tagged sentences out: one encoder pass, then the spotter, a chunk at a time."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import figcorpus
from figcorpus import InputError
from figcorpus.lemmas import lemmatise_sentence
from idiom_fusion import Idiom, Match, Spotter, builtin_idioms, read_idioms
from nonliteral import idiom_odds
from nonliteral.models import model_folder
from nonliteral.records import IdiomUse, Sentence, Token
from seq_metaphor import EncoderModel, WordScores

__all__: list[str] = []

Key = TypeVar("Key")
ExtraIdioms = str | os.PathLike[str] | Mapping[str, str] | Iterable[str | Idiom]

# The first chunk is small, so that results begin at once. Larger ones waste less padding.
_FIRST_CHUNK_WORDS, _CHUNK_WORDS = 1024, 4096
_DECIMALS = 4


@dataclass(frozen=True)
class Pipeline:
    """A model, a spotter, and the score from which a reading counts as figurative."""

    model: EncoderModel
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
            loading = pool.submit(EncoderModel.load, folder, device=device)
            spotter = _spotter(idioms)
            tagger = loading.result()
        return cls(tagger, spotter, tagger.threshold if threshold is None else threshold)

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
            scores = self.model.predict([[word.text for word in s.words] for _, s in chunk])
            yield [
                (key, self._assemble(sentence, each))
                for (key, sentence), each in zip(chunk, scores, strict=True)
            ]

    def _assemble(self, sentence: figcorpus.Sentence, scores: WordScores) -> Sentence:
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
        matches = self.spotter.find(words, scores.tags)
        content = idiom_odds.content_positions(tokens) if matches else []
        idioms = tuple(
            self._use(
                m, sentence, idiom_odds.adjust(scores.figurative(m.keywords), m, tokens, content)
            )
            for m in matches
        )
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


@cache
def _builtin_spotter() -> Spotter:
    return Spotter()


def _users_idioms(extra: ExtraIdioms) -> list[Idiom]:
    if isinstance(extra, str | os.PathLike):
        return read_idioms(extra)
    if isinstance(extra, Mapping):
        return [Idiom(name, gloss) for name, gloss in extra.items()]
    if isinstance(extra, Iterable):
        idioms = [Idiom(entry) if isinstance(entry, str) else entry for entry in extra]
        if all(isinstance(idiom, Idiom) for idiom in idioms):
            return idioms
    raise TypeError(
        "idioms takes a path, a dict of glosses, or a list of strings or Idiom records."
    )


def _spotter(extra: ExtraIdioms) -> Spotter:
    """Put the user's idioms first. One that is built in keeps all but its gloss."""
    entries = _users_idioms(extra)
    if not entries:
        return _builtin_spotter()
    builtin = {idiom.name.lower(): idiom for idiom in builtin_idioms()}
    own = []
    for idiom in entries:
        if known := builtin.pop(idiom.name.lower(), None):
            gloss, kind = idiom.gloss or known.gloss, idiom.kind or known.kind
            idiom = Idiom(idiom.name, gloss, kind, idiom.variants + known.variants)
        own.append(idiom)
    return Spotter([*own, *builtin.values()])
