"""Sentence segmentation over words, so that the two can never disagree about an offset."""

import re
from collections.abc import Iterator, Sequence

import regex

from figcorpus import abbreviations
from figcorpus.layout import starts_block
from figcorpus.records import Sentence, Word
from figcorpus.spelling import is_wordlike, plain_spelling
from figcorpus.words import EMOTICON, iter_words

__all__ = ["split_sentences"]

_STOP = regex.compile(r"[.!?\u3002]+")
_CLOSING = frozenset(")]}\u201d\u2019\u00bb")
_EITHER_SIDE = regex.compile(r"""["']+|[*_]+""")
_EMOJI = regex.compile(rf"[\p{{Emoji_Presentation}}\u2764\u263a]|{EMOTICON}")
_FOOTNOTE = regex.compile(
    r"(?:\[(?:[\d,\u2013 -]{1,20}|[a-z]|[a-z]{1,12} (?:needed|\d{1,3}))\]){1,9}"
    r"|(?:\p{No}{1,3}|\d{1,3})(?=\s|$)"
)
_SPEAKER_SAID = regex.compile(
    r"(?:\p{Lu}[\w.]{0,20}\s{1,4}){1,3}(?:said|says|asked|asks|cried|replied|shouted|whispered"
    r"|exclaimed|called|added|answered|demanded|yelled|thought)(?:\s{1,4}\w{1,20}ly)?[.,;:]"
)
_CONTINUING = regex.compile(r"[,;:.!?]+")
_LIST_NUMBER = regex.compile(r"\d{1,3}(?:\.\d{1,3})*|[IVX]{2,5}|[a-z]")
_FIRST_LETTERS = regex.compile(r"[^\p{L}\p{N}]{0,8}+(\p{L}{1,20}|\p{N})")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n)|([^\r\n]+)")


def split_sentences(text: str) -> Iterator[Sentence]:
    """Yield the sentences of a text. A text without words gives one empty sentence."""
    words: list[Word] = []
    stop: int | None = None  # Where the mark that may end this sentence is in `words`.
    footnote_end = 0
    for word in iter_words(text):
        is_attached = stop is not None and words[-1].end == word.start >= footnote_end
        if is_attached and (footnote := _FOOTNOTE.match(text, word.start)):
            footnote_end = footnote.end()
        if words and word.start >= footnote_end:
            ends = starts_block(text, words[-1], word)
            if stop is not None and not ends and not _trails(words[-1], word):
                ends = _ends_at_stop(text, words, stop, word)
                stop = None
            if ends:
                yield _sentence(text, words)
                words, stop = [], None
        if not word.text.isalnum() and _may_end(word.text):
            stop = len(words)
        words.append(word)
    yield _sentence(text, words) if words else Sentence("", 0, 0, ())


def split_lines(text: str) -> Iterator[Sentence]:
    """Read pre-split text: one sentence a line, empty ones too, and words between white space."""
    if not text:
        yield Sentence("", 0, 0, ())
    for line in _LINE.finditer(text):
        offset = line.start()
        words = [
            Word(word[0], offset + word.start(), offset + word.end())
            for word in re.finditer(r"\S+", line[0])
        ]
        yield _sentence(text, words) if words else Sentence("", offset, offset, ())


def _sentence(text: str, words: Sequence[Word]) -> Sentence:
    start, end = words[0].start, words[-1].end
    return Sentence(text[start:end], start, end, tuple(words))


def _may_end(word: str) -> bool:
    plain = plain_spelling(word)
    if _STOP.fullmatch(plain):
        return True
    return plain.endswith(".") and plain[:-1].lower() not in abbreviations.LEADING


def _trails(previous: Word, word: Word) -> bool:
    """Tell whether a mark after a stop still belongs to the sentence that the stop ends."""
    if word.text in _CLOSING or _EMOJI.match(word.text):
        return True
    return previous.end == word.start and bool(_EITHER_SIDE.fullmatch(word.text))


def _ends_at_stop(text: str, words: Sequence[Word], stop: int, following: Word) -> bool:
    if _CONTINUING.fullmatch(plain_spelling(following.text)):
        return False
    mark = plain_spelling(words[stop].text)
    letters = _FIRST_LETTERS.match(text, following.start)
    opening = letters[1] if letters else ""
    is_starter = opening[:1].isupper() and opening.lower() in abbreviations.STARTERS
    if is_wordlike(mark):  # An abbreviation.
        is_name = len(mark) == 2 or mark[:-1].lower() in abbreviations.TITLES
        return is_starter and not is_name
    if stop == 0 or (stop == 1 and mark == "." and _LIST_NUMBER.fullmatch(words[0].text)):
        return False
    if words[-1].end == following.start and words[stop].text.isascii():
        # "readme.txt" and "Yahoo!Mail" go on; "the end.The next" only lacks its space.
        return is_starter and following.text.istitle() and len(following.text) > 1
    if mark.startswith(".."):
        return opening[:1].isupper() and opening != "I"
    is_quoted = len(words) > stop + 1 and mark != "."
    if is_quoted and _SPEAKER_SAID.match(text, following.start):  # "Why?" Alice asked.
        return False
    if opening[:1].islower():
        # Among capitalised sentences this is an unknown abbreviation, or speech and its speaker.
        is_closed = any(not _EMOJI.match(word.text) for word in words[stop + 1 :])
        return not is_closed and (words[0].text[0].islower() or _is_long_word(words[stop - 1]))
    return True


def _is_long_word(word: Word) -> bool:
    """Tell whether a word is too long to be an abbreviation, and is no name ("Yahoo! said")."""
    return len(word.text) > 5 and word.text.islower()
