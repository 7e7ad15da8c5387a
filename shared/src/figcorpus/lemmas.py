"""Dictionary forms, from LemmInflect's table of English inflections."""

import gzip
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from figcorpus.spelling import plain_spelling

_CLASSES = {"VERB": "verb", "NOUN": "noun", "ADJ": "adj", "ADV": "adv"}
_CONTRACTED = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "'d": "would"}
_CONTRACTED_VERBS = {"'s": "be", "ca": "can", "wo": "will", "sha": "shall", "ai": "be"}
_CONTRACTED_VERBS |= {"gon": "go", "wan": "want"}
_AFTER_HAS = frozenset({"been", "got", "gotten", "had"})
# The table derives "could" from "can" and "more" from "much"; corpus linguists keep them apart.
_UNINFLECTED = frozenset("could would should might more most less least".split())
# Where the table lists the rarer reading first.
_COMMONER = {("leaves", "noun"): "leaf", ("wound", "noun"): "wound", ("bases", "noun"): "base"}
_LONGEST_CACHED = 100  # A pre-split word may be millions of characters long.


@cache
def _table() -> dict[str, str]:
    """Map "form,class" to lemmas joined by slashes.

    The table is read as a file because importing lemminflect also imports spaCy and torch, where
    they are installed, which takes longer than tagging a speech.
    """
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("lemminflect is missing. Run: pip install lemminflect==0.2.3")
    path = Path(package.origin).parent / "resources" / "lemma_lu.csv.gz"
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return dict(line.rsplit(",", 1) for line in lines)


def base_forms(word: str, tag: str) -> tuple[str, ...]:
    """Return every dictionary form that a lower-case word can have in a word class."""
    listed = _table().get(f"{word},{_CLASSES[tag]}")
    return tuple(listed.split("/")) if listed else ()


def guess_base_forms(word: str, tag: str) -> tuple[str, ...]:
    """Undo the regular endings of a word that the table lacks, likeliest reading first."""
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "ics")):
        if word.endswith("ies"):
            return (word[:-3] + "y", word[:-1])
        return (word[:-2],) if word.endswith(("sses", "xes", "shes", "ches")) else (word[:-1],)
    if tag == "VERB" and len(word) > 4 and word.endswith(("ed", "ing")):
        stem = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
        if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
            return (stem[:-1], stem)
        if stem[-1] == "i":
            return (stem[:-1] + "y",)
        silent_e = stem.endswith(("is", "iz", "at", "v", "c", "u", "bl", "gl", "tl", "dg"))
        return (stem + "e", stem) if silent_e else (stem, stem + "e")
    return ()


def lemmatise_sentence(words: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Lemmatise each word, and settle by their neighbours what 'd, 's and na stand for."""
    lemmas = [
        (lemmatise if len(word) <= _LONGEST_CACHED else lemmatise.__wrapped__)(word, tag)
        for word, tag in zip(words, tags, strict=True)
    ]
    for index in range(1, len(words)):
        ending = plain_spelling(words[index]).lower() if len(words[index]) == 2 else ""
        if ending == "'s" and lemmas[index - 1].lower() == "let":
            lemmas[index] = "us"
        elif ending == "na" and words[index - 1].lower() in ("gon", "wan"):
            lemmas[index - 1 : index + 1] = _CONTRACTED_VERBS[words[index - 1].lower()], "to"
        elif ending in ("'d", "'s"):
            ahead = range(index + 1, min(index + 4, len(words)))
            verb = next((i for i in ahead if tags[i] != "ADV"), index)
            form = words[verb].lower()
            is_participle = verb > index and tags[verb] == "VERB" and form != lemmas[verb]
            if form in _AFTER_HAS or (ending == "'d" and is_participle):
                lemmas[index] = "have"
    return lemmas


@lru_cache(maxsize=20_000)
def lemmatise(word: str, tag: str) -> str:
    """Return a word's dictionary form, given its universal part-of-speech tag."""
    plain = plain_spelling(word) or word
    lower = plain.lower()
    if tag == "PROPN" or plain == "I":
        return plain
    if lower in _CONTRACTED:
        return _CONTRACTED[lower]
    if tag == "VERB" and lower in _CONTRACTED_VERBS:
        return _CONTRACTED_VERBS[lower]
    if tag not in _CLASSES or lower in _UNINFLECTED:
        return lower
    if (lower, _CLASSES[tag]) in _COMMONER:
        return _COMMONER[lower, _CLASSES[tag]]
    if listed := base_forms(lower, tag):
        return listed[0]
    prefix, hyphen, head = lower.rpartition("-")
    if tag in ("VERB", "NOUN") and head.isalpha():
        return prefix + hyphen + (*base_forms(head, tag), *guess_base_forms(head, tag), head)[0]
    return lower
