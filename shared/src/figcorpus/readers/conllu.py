"""CoNLL-U: the file's own sentences and words, each with its lines kept for writing again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from figcorpus.documents import Entry, InputText, SentenceNote
from figcorpus.errors import InputError
from figcorpus.joining import find_words, place_words
from figcorpus.limits import LONGEST_ROW
from figcorpus.readers.files import InputFile
from figcorpus.records import Sentence
from figcorpus.streamed import StreamedSentences
from figcorpus.tables import Row

ID, FORM, LEMMA, UPOS, MISC = 0, 1, 2, 3, 9
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_MOST_LINES = 100_000


@dataclass
class Block:
    """A sentence. `words` leaves out multiword ranges and empty nodes; `lines` has everything."""

    lines: list[str] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    words: list[Row] = field(default_factory=list)
    length: int = 0

    def sentence(self) -> Sentence:
        """Place the words in the text comment, or where that does not spell them, by themselves."""
        forms = [word.cells[FORM] for word in self.words]
        text = self.comments.get("text", "")
        if "".join(text.split()) == "".join("".join(forms).split()):
            return find_words(forms, text) or place_words(forms)
        spaces = ("SpaceAfter=No" not in word.cells[MISC].split("|") for word in self.words)
        text = "".join(form + " " * spaced for form, spaced in zip(forms, spaces, strict=True))
        return find_words(forms, text.rstrip()) or place_words(forms)


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the document, whose text has a line for each sentence."""
    name = Path(file.source).name
    yield StreamedSentences(file.source, name, "", unread=_entries(file))


def _entries(file: InputFile) -> Iterator[Entry]:
    start = 0
    for number, block in enumerate(read_blocks(file.lines(), file.name)):
        sentence = block.sentence().moved(start)
        yield number, sentence, SentenceNote(conllu="".join(block.lines))
        start = sentence.end + 1
    if not start:
        yield 0, Sentence("", 0, 0, ()), SentenceNote()


def read_blocks(lines: Iterable[str], name: str) -> Iterator[Block]:
    """Yield the sentences. Between them, their `lines` hold the whole file."""
    finished, block, is_closed = None, Block(), False
    for number, line in enumerate(lines, start=1):
        if line.strip() and is_closed:
            finished, block, is_closed = block, Block(), False
        block.lines.append(line)
        block.length += len(line)
        if len(block.lines) > _MOST_LINES or block.length > LONGEST_ROW:
            raise InputError(
                f"{name}, line {number}: this sentence is over the limit of {_MOST_LINES:,} lines "
                f"or {LONGEST_ROW:,} characters. Split it with blank lines."
            )
        if not line.strip():
            is_closed = bool(block.words)
        elif line.startswith("#"):
            key, _, value = line[1:].partition("=")
            block.comments[key.strip()] = value.strip()
        else:
            row = Row(number, tuple(line.rstrip("\r\n").split("\t")))
            _check(row, len(block.words), name)
            if row.cells[ID].isdigit():
                block.words.append(row)
                if finished:
                    yield finished
                    finished = None
    if finished:  # Only comments came after it.
        finished.lines += block.lines
    if finished or block.lines:
        yield finished or block


def _check(row: Row, words_before: int, name: str) -> None:
    if len(row.cells) != MISC + 1 or not _ID.fullmatch(row.cells[ID]) or not row.cells[FORM]:
        raise InputError(
            f"{name}, line {row.line}: expected CoNLL-U's ten fields between tabs, starting with a "
            "number and a word. Mend the line, writing _ for an empty field."
        )
    if row.cells[ID].isdigit() and int(row.cells[ID]) != words_before + 1:
        raise InputError(
            f"{name}, line {row.line}: expected word {words_before + 1}, but found "
            f"{row.cells[ID]}. Number the words from 1, with a blank line between sentences."
        )
