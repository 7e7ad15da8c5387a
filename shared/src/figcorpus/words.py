"""Word segmentation in the conventions of the VU Amsterdam Metaphor Corpus.

Hyphenated compounds are one word, and contractions are two (``ca`` ``n't``).
"""

import re
from collections.abc import Iterator

import regex

from figcorpus import abbreviations
from figcorpus.limits import LONGEST_WORD
from figcorpus.records import Word
from figcorpus.spelling import APOSTROPHES, HYPHENS, INVISIBLE

_APOSTROPHE = f"[{APOSTROPHES}]"
_CLITIC = rf"{_APOSTROPHE}(?i:s|re|ve|ll|d|m)"
_SPACE = r"\s\x1c-\x1f"
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
_ADDRESS = rf"""[^{_SPACE}<>"\u201c\u201d\u2018\u2019]*[\p{{L}}\p{{N}}/]"""
EMOTICON = r"[:;]-?[()]"
_JOINER = rf"{INVISIBLE}*+(?:[{HYPHENS}{APOSTROPHES}&_]{INVISIBLE}*+)?|(?<=\d)[.,:/](?=\d)"

# Every repeat that can fail is bounded or possessive, which keeps the time linear.
_TOKEN = regex.compile(
    rf"""
      (?i:https?://|www\.){_ADDRESS}
    | [a-zA-Z0-9][\w.+\-]{{0,63}}+@[\w\-]{{1,63}}+(?:\.[\w\-]{{1,63}}+)++
    | (?:[a-z0-9\-]{{1,63}}+\.){{1,4}}(?:com|org|net|edu|gov|uk|ly|io)\b(?:/{_ADDRESS})?
    | (?<![^{_SPACE}(".])@\w{{1,50}}+
    | (?<![^{_SPACE}]){EMOTICON}(?![^{_SPACE}])
    | (?:[a-zA-Z]\.){{2,8}}+(?![\p{{L}}\p{{N}}]) | (?i:ph\.d\.) | [ap]\.m\b | U\.[SK]\b
    | (?<![^{_SPACE}]){_CLITIC}(?![\p{{L}}\p{{N}}{HYPHENS}{APOSTROPHES}])
    | (?P<word>{_LETTERS}(?:(?:{_JOINER}){_LETTERS})*+)
    | \.{{2,}} | [!?]+ | -+ | \*+ | =+ | _+ | `` | (?<=[{_SPACE}])''
    | \p{{Regional_Indicator}}{{2}}
    | [^{_SPACE}{INVISIBLE}]
      (?:[\p{{M}}\p{{Emoji_Modifier}}\U000e0020-\U000e007f]|\u200d\p{{Extended_Pictographic}})*+
    """,
    regex.VERBOSE | regex.V1,
)
_VISIBLE = regex.compile(rf"[^{_SPACE}{INVISIBLE}]", regex.V1)
# Most words are plain letters between spaces, which this finds several times faster.
_PLAIN = re.compile(r" ?((?!(?i:cannot|gonna|wanna))[a-zA-Z]{1,50}+(?=[ ,\r\n])|,(?= ))")
_ENDING = regex.compile(
    rf"(?r)(?<=.)(?:(?i:n{_APOSTROPHE}t)|{_CLITIC})$|(?i:(?<=^can)not$|(?<=^gon|^wan)na$)"
)
_NUMBER_FOLLOWS = regex.compile(r"\s{0,4}\d")
_NEXT_CAPITALISED = regex.compile(r"\s{1,4}(\p{Lu}\p{L}{0,20})(\.?)")
_MOST_ENDINGS = 3  # "I'd've", "shouldn't've"


def split_words(text: str) -> list[Word]:
    """Split a text so that every visible character is in exactly one word."""
    return list(iter_words(text, 0, len(text)))


def iter_words(text: str, position: int, stop: int, *, offset: int = 0) -> Iterator[Word]:
    """Yield the words that start from `position` to about `stop`, with `offset` added to each.

    The last may start at `stop` itself.
    """
    while position < stop:
        if plain := _PLAIN.match(text, position):
            start, position = plain.span(1)
            yield Word(plain[1], offset + start, offset + position)
            continue
        visible = _VISIBLE.search(text, position, stop)
        if visible is None:
            return
        start = visible.start()
        match = _TOKEN.match(text, start, start + LONGEST_WORD) or visible
        word, position = match[0], match.end()
        if match.lastgroup != "word":
            yield Word(word, offset + start, offset + position)
        elif text.startswith(".", position) and _owns_stop(word, text, position + 1):
            position += 1
            yield Word(word + ".", offset + start, offset + position)
        else:
            yield from _split_contraction(word, offset + start)


def _owns_stop(word: str, text: str, after: int) -> bool:
    """Tell whether the full stop after a word makes it an abbreviation."""
    if text.startswith(".", after):
        return False
    lower = word.lower()
    if lower in abbreviations.LEADING or lower in abbreviations.TRAILING or word == "v":
        return True
    if lower in abbreviations.NUMBERED and _NUMBER_FOLLOWS.match(text, after):
        return True
    if word[0].isupper() and (lower in abbreviations.TITLES or (len(word) == 1 and word != "I")):
        name = _NEXT_CAPITALISED.match(text, after)
        if name is None:
            return False
        is_initial = len(name[1]) == 1 and bool(name[2])
        return is_initial or (name[1] != "I" and name[1].lower() not in abbreviations.STARTERS)
    return False


def _split_contraction(word: str, start: int) -> list[Word]:
    parts: list[Word] = []
    while len(parts) < _MOST_ENDINGS and (ending := _ENDING.match(word)):
        parts.append(Word(ending[0], start + ending.start(), start + len(word)))
        word = word[: ending.start()]
    parts.append(Word(word, start, start + len(word)))
    return parts[::-1]
