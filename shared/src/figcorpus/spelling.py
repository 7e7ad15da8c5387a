"""One spelling for words that differ only in typography."""

import unicodedata

import regex

APOSTROPHES = "'\u2019\u02bc\u2018\u00b4`\uff07"
HYPHENS = "-\u2010\u2011"
INVISIBLE = r"[\p{Cf}&&\p{Default_Ignorable_Code_Point}]"

_IGNORED = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cs}]")
_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES + "\u201a\u201b\u2039\u203a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys(HYPHENS + "\u2212", "-")
    | dict.fromkeys("\u2012\u2013\u2015", "\u2014")
)


def plain_spelling(word: str) -> str:
    """Straighten quotes, undo ligatures and wide forms, compose accents, drop invisible marks."""
    if word.isascii():
        return word.replace("`", "'")
    return unicodedata.normalize("NFKC", _IGNORED.sub("", word).translate(_PLAIN))


def is_wordlike(word: str) -> bool:
    """Tell words and numbers from punctuation and symbols."""
    if word.isalnum() and word.isascii():
        return True
    # Unicode counts the modifier-letter apostrophe as a letter.
    return any(character.isalnum() and character != "\u02bc" for character in word)


def fingerprint(text: str) -> str:
    """Reduce a sentence to its letters and digits, to recognise it however it was tokenised."""
    return regex.sub(r"[^a-z0-9]+", "", text.lower())
