"""Pre-split text: one sentence a line, empty ones too, and words between white space."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from figcorpus.limits import LONGEST_SENTENCE, MOST_WORDS
from figcorpus.records import Sentence, Word, sentence_of

_WORD_OR_BREAK = re.compile(rf"(\S{{1,{LONGEST_SENTENCE}}})|\r\n|\r|\n")


def split_lines(text: str) -> Iterator[Sentence]:
    """Yield a sentence for each line. A text without lines gives one empty sentence."""
    return stream_lines([text])


def stream_lines(blocks: Iterable[str]) -> Iterator[Sentence]:
    """Do the same for a text that comes in blocks, yielding each line as soon as it ends."""
    text, offset, done = "", 0, 0  # `text` starts at `offset`, and has been read up to `done`.
    words: list[Word] = []
    line_start, is_blank = 0, True
    for block in chain(filter(None, blocks), [""]):
        text += block
        scanned, done = done, offset + len(text)
        for item in _WORD_OR_BREAK.finditer(text, scanned - offset):
            start, end = offset + item.start(), offset + item.end()
            if block and end == done and not item[0].endswith("\n"):  # It may go on.
                done = start
                break
            if words and (
                not item[1] or len(words) == MOST_WORDS or end - words[0].start > LONGEST_SENTENCE
            ):
                yield sentence_of(words, text, offset)
                words = []
            if item[1]:
                words.append(Word(item[1], start, end))
                is_blank = False
                continue
            if is_blank:
                yield Sentence("", line_start, line_start, ())
            line_start, is_blank = end, True
        if words and (not block or done - words[0].start > LONGEST_SENTENCE):
            yield sentence_of(words, text, offset)
            words = []
        kept = words[0].start if words else done
        text, offset = text[kept - offset :], kept
    if is_blank and (done > line_start or not done):
        yield Sentence("", line_start, line_start, ())
