"""Repair the characters that repeated re-encoding damaged in the copies of VUA."""

import re

# Each copy went through a different chain of encodings, and some steps lost bytes, so the damage
# cannot be decoded away. This lists what occurs in the files.
_DAMAGED = {
    "\u2018": ("äóÖ", "â\x80\x98"),
    "\u2019": ("äó»",),
    "\u2014": ("äóî", "â\x80\x94"),
    "\u2013": ("äóñ", "â\x80\x93", "åäÌÝÌÕ", "Î_\x92_\x92ê"),
    "\u2026": ("äó_", "â\x80¦"),
    "£": ("\x8c£", "Ì\xb4å£", "\x92ÇÎ£"),
    "-": ("\x8c_", "Ì\xb4_"),
    "á": ("¡",),
    "à": ("¨",),
    "â": ("í¢", "ÌÎå¢"),
    "é": ("í©", "ÌÎå©", "\x92\x91Î©", "©"),
    "è": ("íÂ", "ÌÎåÂ", "\x92\x91Î\x8c"),
    "ê": ("íÈ", "\x92\x91Î\x8e", "ª"),
    "ï": ("¯",),
    "ñ": ("í±", "\x92\x91Î±"),
    "ü": ("í_", "\x92\x91_"),
    "\xd7": ("í\x84", "ÌÎÌÔ"),
}
_REPAIRS = {damaged: right for right, forms in _DAMAGED.items() for damaged in forms}
_PATTERN = re.compile("|".join(map(re.escape, sorted(_REPAIRS, key=len, reverse=True))))


def repaired_words(sentence: str) -> tuple[str, ...]:
    """Split a VUA sentence into its words, with their characters restored."""
    return tuple(_PATTERN.sub(lambda match: _REPAIRS[match[0]], sentence).split())
