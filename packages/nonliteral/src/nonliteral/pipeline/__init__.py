"""Records in, tagged records out: one encoder pass, then the annotators, a chunk at a time."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice, repeat
from operator import attrgetter

from figcorpus import InputError
from figcorpus.limits import LONGEST_WORD
from nonliteral.annotators import ANNOTATORS
from nonliteral.annotators.batch import Encoded, Resources
from nonliteral.annotators.extra_idioms import ExtraIdioms, spotter_with, users_idioms
from nonliteral.models import SHIPPED, model_folder
from nonliteral.models.kinds import open_model
from nonliteral.pipeline.chunks import in_chunks
from nonliteral.records.layers import Sentence, Token
from nonliteral.records.record import Provenance, Tagged, Untagged

_EncodedChunk = tuple[list[Untagged], list[Encoded]]


@dataclass(frozen=True)
class Pipeline(Resources):
    """A loaded model, which tags records."""

    provenance: Provenance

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
        own = {"word": opened.threshold, "idiom": opened.idiom_threshold}
        applied = own if threshold is None else dict.fromkeys(own, float(threshold))
        provenance = Provenance(
            name=folder.resolve().name,
            thresholds=applied,
            default_thresholds=own,
            is_shipped=model in SHIPPED,
        )
        return cls(opened, spotter, applied["word"], applied["idiom"], provenance)

    def tag(self, records: Iterable[Untagged]) -> Iterator[Tagged]:
        """Tag records, lazily and in order."""
        return chain.from_iterable(self.tag_chunks(records))

    def tag_chunks(self, records: Iterable[Untagged]) -> Iterator[list[Tagged]]:
        """Like `tag`, with the records that are ready together in a list."""
        for chunk, batch in self._encoded(in_chunks(records, self.model.chunk_words)):
            for annotate in ANNOTATORS:
                annotate(batch, self)
            yield [
                record.with_sentence(_assembled(each), provenance=self.provenance)
                for record, each in zip(chunk, batch, strict=True)
            ]

    def _encoded(self, chunks: Iterator[list[Untagged]]) -> Iterator[_EncodedChunk]:
        """Encode each chunk while the one before is written and the one after is segmented."""
        # The first chunk does not wait for the second to be read, so that results begin at once.
        yield from map(self._encode, islice(chunks, 1))
        pool = ThreadPoolExecutor(1)
        waiting: deque[Future[_EncodedChunk]] = deque()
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
                waiting.append(pool.submit(self._encode, chunk))
                if len(waiting) > 1:
                    yield waiting.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _encode(self, chunk: list[Untagged]) -> _EncodedChunk:
        sentences = [record.sentence for record in chunk]
        # A pre-split word may be of any length, and the models cache the words that they meet.
        words = [[word.text[:LONGEST_WORD] for word in each.words] for each in sentences]
        return chunk, list(map(Encoded, sentences, words, self.model.predict(words)))


def _assembled(encoded: Encoded) -> Sentence:
    sentence = encoded.sentence
    columns = {key: map(attrgetter(key), sentence.words) for key in ("text", "start", "end")}
    keys = [*columns, *encoded.tokens]
    rows = zip(*columns.values(), *encoded.tokens.values(), strict=True)
    # This runs for every word, and `map` is twice as fast here as a comprehension.
    tokens = tuple([Token(**values) for values in map(dict, map(zip, repeat(keys), rows))])
    return Sentence(
        text=sentence.text, start=sentence.start, end=sentence.end, tokens=tokens, **encoded.spans
    )
