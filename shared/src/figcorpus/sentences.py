"""Sentence segmentation over words, so that the two can never disagree about an offset.

No rule looks further than `_REACH` from a word, or past a blank line. So a text can be split as it
comes, with the same result wherever its blocks happen to end.
"""

import re
from collections.abc import Iterable, Iterator

from figcorpus.layout import starts_block
from figcorpus.limits import LONGEST_SENTENCE, LONGEST_WORD, MOST_WORDS
from figcorpus.records import Sentence, Word, sentence_of
from figcorpus.stops import FOOTNOTE, ends_at_stop, may_end, trails
from figcorpus.words import iter_words

_REACH = 300
_BLANK_LINE = re.compile(r"\n[ \t\r]{0,100}\n")


def split_sentences(text: str) -> Iterator[Sentence]:
    """Yield the sentences of a text. A text without words gives one empty sentence."""
    return stream_sentences([text])


def stream_sentences(blocks: Iterable[str]) -> Iterator[Sentence]:
    """Do the same for a text that comes in blocks, yielding each sentence once it is settled."""
    window = _Window()
    for piece, is_closed in _paragraphs(blocks):
        yield from window.read(piece, is_closed=is_closed)
    if window.is_blank:
        yield Sentence("", 0, 0, ())


def _paragraphs(blocks: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Cut the blocks after each blank line, and tell whether each piece ends its paragraph."""
    tail = ""
    for block in blocks:
        text, start = tail + block, len(tail)
        for blank in _BLANK_LINE.finditer(text):
            if blank.end() > start:
                yield text[start : blank.end()], True
                start = blank.end()
        if start < len(text):
            yield text[start:], False
        tail = text[-_REACH:]
    yield "", True


class _Window:
    """The open sentence, and the text around it."""

    def __init__(self) -> None:
        self.is_blank = True
        self._text = ""
        self._offset = 0  # Where `_text` starts in the document.
        self._done = 0  # Where the next word is looked for.
        self._words: list[Word] = []
        self._stop: int | None = None  # Where the mark that may end this sentence is in `_words`.
        self._footnote_end = 0

    def read(self, piece: str, *, is_closed: bool) -> Iterator[Sentence]:
        """Take more text, and yield the sentences that no later text could change."""
        text = self._text = self._text + piece
        offset, words = self._offset, self._words
        settled = len(text) if is_closed else _settled(text)
        for word in iter_words(text, self._done - offset, settled, offset=offset):
            if words and self._ends_before(word):
                yield self._finish()
            if not word.text.isalnum() and may_end(word.text):
                self._stop = len(words)
            words.append(word)
        self._done = max(self._done, offset + settled, words[-1].end if words else 0)
        if words and (is_closed or self._done - words[0].start >= LONGEST_SENTENCE):
            yield self._finish()
        self._offset = max(offset, (words[0].start if words else self._done) - _REACH)
        self._text = text[self._offset - offset :]

    def _ends_before(self, word: Word) -> bool:
        words, stop, text, offset = self._words, self._stop, self._text, self._offset
        if len(words) == MOST_WORDS or word.start - words[0].start >= LONGEST_SENTENCE:
            return True
        is_attached = stop is not None and words[-1].end == word.start >= self._footnote_end
        if is_attached and (footnote := FOOTNOTE.match(text, word.start - offset)):
            self._footnote_end = offset + footnote.end()
        if word.start < self._footnote_end:
            return False
        if starts_block(text, offset, words[-1], word):
            return True
        if stop is None or trails(words[-1], word):
            return False
        self._stop, start = None, word.start - offset
        return ends_at_stop(words, stop, word, text[start : start + _REACH])

    def _finish(self) -> Sentence:
        sentence = sentence_of(self._words, self._text, self._offset)
        self._words.clear()
        self._stop, self.is_blank = None, False
        return sentence


def _settled(text: str) -> int:
    """Return the place before which every word is whole, and has `_REACH` of text after it."""
    end = max(0, len(text) - _REACH)
    start = max(0, end - LONGEST_WORD - 1)
    return max(start, text.rfind(" ", start, end), text.rfind("\n", start, end))
