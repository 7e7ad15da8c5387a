"""What a reader yields: a document's text, its names, and what else its file says about it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from figcorpus.lines import split_lines
from figcorpus.records import Sentence
from figcorpus.sentences import split_sentences


@dataclass(frozen=True, slots=True, kw_only=True)
class SentenceNote:
    """What a file holds about one sentence, beside its words.

    Attributes:
        start_time: When its first subtitle starts, in seconds.
        end_time: When its last subtitle ends.
        checked: In a file of corrections, whether a person looked at it.
        conllu: Its lines in a CoNLL-U file, untouched.
    """

    start_time: float | None = None
    end_time: float | None = None
    checked: bool | None = None
    conllu: str = field(default="", repr=False)

    @property
    def times(self) -> tuple[float, float] | None:
        """Both times, if it has both."""
        start, end = self.start_time, self.end_time
        return None if start is None or end is None else (start, end)


NO_NOTE = SentenceNote()
Entry = tuple[int, Sentence, SentenceNote]


@dataclass(frozen=True, slots=True, eq=False)
class InputText:
    """A document: a file, a table's row or a subtitle track.

    Attributes:
        source: The file's path.
        doc: The file's name, or the row's id or number.
        text: What offsets count in.
        columns: The row's other cells, by heading.
        sentences: By number, where the file itself settles them.
        notes: By the sentence's number.
    """

    source: str
    doc: str
    text: str
    columns: Mapping[str, str] = field(default_factory=dict)
    sentences: Mapping[int, Sentence] = field(default_factory=dict, repr=False)
    notes: Mapping[int, SentenceNote] = field(default_factory=dict, repr=False)

    def split(self, *, pretokenized: bool = False) -> Iterator[tuple[int, Sentence]]:
        """Yield the sentences, of which there is at least one, with their numbers."""
        if self.sentences:
            return iter(self.sentences.items())
        return enumerate((split_lines if pretokenized else split_sentences)(self.text))

    def note(self, number: int) -> SentenceNote:
        """Return what else is known about a sentence."""
        return self.notes.get(number, NO_NOTE)

    def entries(self, *, pretokenized: bool = False) -> Iterator[Entry]:
        """Like `split`, with each sentence's note. This also works while a file is streamed."""
        return ((n, each, self.note(n)) for n, each in self.split(pretokenized=pretokenized))

    def whole(self) -> "InputText":
        """Return the document with nothing left to read from its file."""
        return self

    def skim(self) -> None:
        """Read the rest of the document and discard it, to find any error in its file."""
