"""The Python interface."""

import os
from collections.abc import Iterable, Iterator, Sequence

import figcorpus
from figcorpus.joining import place_words
from nonliteral.chunks import CHARACTERS_A_WORD
from nonliteral.extra_idioms import ExtraIdioms
from nonliteral.pipeline import Pipeline
from nonliteral.records import Document
from seq_metaphor import EncoderModel

__all__ = ["Analyzer", "load"]


class Analyzer:
    """Marks metaphors and idioms. Make one with `load`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @property
    def encoder(self) -> EncoderModel:
        """The model's encoder, which `idiom_fusion.ContextualVoter` takes."""
        return self._pipeline.model.encoder

    def __call__(self, text: str) -> Document:
        """Tag one text."""
        [document] = self.pipe([text])
        return document

    def pipe(self, texts: Iterable[str]) -> Iterator[Document]:
        """Tag many texts, lazily and in order. For short texts this is far faster than a loop."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts. For one, call the analyzer: analyzer(text).")
        return self._documents(
            (text, figcorpus.split_sentences(text)) for text in map(_text, texts)
        )

    def pipe_words(self, sentences: Iterable[Sequence[str]]) -> Iterator[Document]:
        """Tag sentences that are already split, keeping their words exactly.

        Each gives a document of one sentence, whose text is its words joined by spaces.
        """
        placed = (place_words(_words(words)) for words in sentences)
        return self._documents((sentence.text, iter([sentence])) for sentence in placed)

    def _documents(
        self, texts: Iterable[tuple[str, Iterator[figcorpus.Sentence]]]
    ) -> Iterator[Document]:
        sentences = []
        for chunk in self._pipeline.tag_chunks(_mark_last(texts), weigh=_weight):
            for finished_text, sentence in chunk:
                sentences.append(sentence)
                if finished_text is not None:
                    yield Document(text=finished_text, sentences=tuple(sentences))
                    sentences = []


def load(
    model: str | os.PathLike[str] = "small",
    *,
    device: str = "auto",
    threshold: float | None = None,
    idioms: ExtraIdioms = (),
) -> Analyzer:
    """Open a model.

    Args:
        model: "small", "large" (which fetches its encoder once), or a folder that
            ``nonliteral train`` wrote.
        device: "auto", "cpu" or "cuda". Only "cuda" needs torch.
        threshold: The score from which a word or an idiom counts as figurative. By default the
            model's own, one for words and one for idioms.
        idioms: More idioms to look for: the path of a file with one a line, a dict from
            dictionary forms to glosses, or a list of such forms or `idiom_fusion.Idiom` records.

    Raises:
        InputError: One of these cannot be used. The message says why, and what to do.
    """
    return Analyzer(Pipeline.load(model, device=device, threshold=threshold, idioms=idioms))


def _mark_last(
    texts: Iterable[tuple[str, Iterator[figcorpus.Sentence]]],
) -> Iterator[tuple[str | None, figcorpus.Sentence]]:
    """Key each text's last sentence with the text, so that no document waits for the next."""
    for text, sentences in texts:
        current = next(sentences)
        for following in sentences:
            yield None, current
            current = following
        yield text, current


def _weight(finished_text: str | None) -> int:
    return len(finished_text or "") // CHARACTERS_A_WORD


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(
            f"Expected a text as a string, but got {type(text).__name__}. "
            "Use pipe for many texts, and pipe_words for lists of words."
        )
    return text


def _words(words: Sequence[str]) -> Sequence[str]:
    if isinstance(words, str) or not all(isinstance(word, str) for word in words):
        raise TypeError("pipe_words takes a list of words for each sentence. Use pipe for texts.")
    return words
