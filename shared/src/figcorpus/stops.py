"""Which full stops, question marks and exclamation marks end a sentence."""

from collections.abc import Sequence

import regex

from figcorpus import abbreviations
from figcorpus.records import Word
from figcorpus.spelling import is_wordlike, plain_spelling
from figcorpus.words import EMOTICON

_STOP = regex.compile(r"[.!?\u3002]+")
_CLOSING = frozenset(")]}\u201d\u2019\u00bb")
_EITHER_SIDE = regex.compile(r"""["']+|[*_]+""")
_EMOJI = regex.compile(rf"[\p{{Emoji_Presentation}}\u2764\u263a]|{EMOTICON}")
FOOTNOTE = regex.compile(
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


def may_end(word: str) -> bool:
    """Tell whether a word is a mark, or an abbreviation, that can end a sentence."""
    plain = plain_spelling(word)
    if _STOP.fullmatch(plain):
        return True
    return plain.endswith(".") and plain[:-1].lower() not in abbreviations.LEADING


def trails(previous: Word, word: Word) -> bool:
    """Tell whether a mark after a stop still belongs to the sentence that the stop ends."""
    if word.text in _CLOSING or _EMOJI.match(word.text):
        return True
    return previous.end == word.start and bool(_EITHER_SIDE.fullmatch(word.text))


def ends_at_stop(words: Sequence[Word], stop: int, following: Word, ahead: str) -> bool:
    """Tell whether `words[stop]` ends a sentence. `ahead` is the text from `following` on."""
    if _CONTINUING.fullmatch(plain_spelling(following.text)):
        return False
    mark = plain_spelling(words[stop].text)
    letters = _FIRST_LETTERS.match(ahead)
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
    if is_quoted and _SPEAKER_SAID.match(ahead):  # "Why?" Alice asked.
        return False
    if opening[:1].islower():
        # Among capitalised sentences this is an unknown abbreviation, or speech and its speaker.
        is_closed = any(not _EMOJI.match(word.text) for word in words[stop + 1 :])
        return not is_closed and (words[0].text[0].islower() or _is_long_word(words[stop - 1]))
    return True


def _is_long_word(word: Word) -> bool:
    """Tell whether a word is too long to be an abbreviation, and is no name ("Yahoo! said")."""
    return len(word.text) > 5 and word.text.islower()
