"""Documents that are still in their files. They have no `text`, and can be split only once."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from figcorpus.documents import NO_NOTE, InputText, SentenceNote
from figcorpus.lines import stream_lines
from figcorpus.records import Sentence
from figcorpus.sentences import stream_sentences

# A writer asks for a sentence's note after tagging, which is never this many words behind.
_NOTED_WORDS = 250_000


@dataclass(frozen=True, slots=True, eq=False)
class StreamedText(InputText):
    """Running text."""

    blocks: Iterator[str] = field(kw_only=True, repr=False)

    def split(self, *, pretokenized: bool = False) -> Iterator[tuple[int, Sentence]]:
        return enumerate((stream_lines if pretokenized else stream_sentences)(self.blocks))

    def whole(self) -> InputText:
        return InputText(self.source, self.doc, "".join(self.blocks), self.columns)

    def skim(self) -> None:
        deque(self.blocks, maxlen=0)


@dataclass(frozen=True, slots=True, eq=False)
class StreamedSentences(InputText):
    """Sentences that the file itself settles. Only the latest keep their notes.

    Attributes:
        entries: Each sentence, between its number and its note.
        is_lined: Whether the document's text is its sentences, one a line.
    """

    entries: Iterator[tuple[int, Sentence, SentenceNote]] = field(kw_only=True, repr=False)
    is_lined: bool = field(kw_only=True, default=False)
    _latest: dict[int, SentenceNote] = field(init=False, default_factory=dict, repr=False)

    def split(self, *, pretokenized: bool = False) -> Iterator[tuple[int, Sentence]]:
        held: deque[tuple[int, int]] = deque()
        words = 0
        for number, sentence, note in self.entries:
            self._latest[number] = note
            held.append((number, len(sentence.words) + 2))
            words += held[-1][1]
            while words - held[0][1] > _NOTED_WORDS:
                oldest, its_words = held.popleft()
                words -= its_words
                del self._latest[oldest]
            yield number, sentence

    def note(self, number: int) -> SentenceNote:
        return self._latest.get(number, NO_NOTE)

    def whole(self) -> InputText:
        sentences, notes = {}, {}
        for number, sentence, note in self.entries:
            sentences[number], notes[number] = sentence, note
        text = "\n".join(each.text for each in sentences.values()) if self.is_lined else ""
        return InputText(self.source, self.doc, text, self.columns, sentences, notes)

    def skim(self) -> None:
        deque(self.entries, maxlen=0)
