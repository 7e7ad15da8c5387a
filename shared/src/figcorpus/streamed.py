"""Documents that are still in their files. They have no `text`, and can be split only once."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from figcorpus.documents import Entry, InputText
from figcorpus.lines import stream_lines
from figcorpus.records import Sentence
from figcorpus.sentences import stream_sentences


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
    """Sentences that the file itself marks. Its text is those sentences, one a line."""

    unread: Iterator[Entry] = field(kw_only=True, repr=False)

    def entries(self, *, pretokenized: bool = False) -> Iterator[Entry]:
        return self.unread

    def split(self, *, pretokenized: bool = False) -> Iterator[tuple[int, Sentence]]:
        return ((number, sentence) for number, sentence, _ in self.unread)

    def whole(self) -> InputText:
        sentences, notes = {}, {}
        for number, sentence, note in self.unread:
            sentences[number], notes[number] = sentence, note
        text = "\n".join(each.text for each in sentences.values())
        return InputText(self.source, self.doc, text, self.columns, sentences, notes)

    def skim(self) -> None:
        deque(self.unread, maxlen=0)
