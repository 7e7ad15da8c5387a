"""Which idiom a usage is of, when only its words are marked."""

from functools import cache, lru_cache

from figcorpus import split_words
from figcorpus.lemmas import base_forms
from figcorpus.spelling import is_wordlike, plain_spelling
from idiom_fusion.spotting import lexicon
from idiom_fusion.spotting.inventory import Idiom, builtin_idioms
from idiom_fusion.spotting.patterns import signature
from idiom_fusion.spotting.spotter import Spotter
from idiom_fusion.usage import Usage, own_sentence

_PREDICATES = lexicon.FUNCTION_WORDS | lexicon.BE


def idiom_name(usage: Usage) -> str:
    """Return the name given, or the inventory's, or else a dictionary form of the marked words."""
    return " ".join(usage.idiom.split()) or _inventory_name(usage) or dictionary_form(usage)


@lru_cache(maxsize=4096)
def idiom_key(name: str) -> tuple[str, ...]:
    """Reduce a name to what its spellings and inflections share."""
    known = inventory_entry(name)
    return (known.name,) if known else signature(name) or (name.lower(),)


def inventory_entry(name: str) -> Idiom | None:
    """Find the built-in idiom with this name, or else with the same keywords."""
    return _by_name().get(name.lower()) or _by_signature().get(signature(name))


@cache
def _by_name() -> dict[str, Idiom]:
    return {idiom.name.lower(): idiom for idiom in builtin_idioms()}


@cache
def _by_signature() -> dict[tuple[str, ...], Idiom]:
    variants = {signature(form): idiom for idiom in builtin_idioms() for form in idiom.variants}
    return variants | {signature(idiom.name): idiom for idiom in builtin_idioms()}


@cache
def _spotter() -> Spotter:
    return Spotter()


def _inventory_name(usage: Usage) -> str:
    """Name the built-in idiom that is made of the marked words, give or take function words."""
    words, marked = own_sentence(usage)
    essential = {p for p in marked if is_wordlike(words[p]) and words[p].lower() not in _PREDICATES}
    # The sentence shows passives and slots. The words alone show what the context obscured.
    for part, offset in ((words, 0), (words[marked[0] : marked[-1] + 1], marked[0])):
        fitting = [
            match
            for match in _spotter().find(part)
            if all(match.start <= position - offset < match.end for position in essential)
            and all(
                position + offset in marked or part[position].lower() in _PREDICATES
                for position in match.keywords
            )
            and any(position + offset in marked for position in match.keywords)
        ]
        if fitting:
            best = max(fitting, key=lambda m: sum(p + offset in marked for p in m.keywords))
            return best.idiom.name
    return ""


def dictionary_form(usage: Usage) -> str:
    """Undo the inflection of a leading verb, and turn "her" into the slot that it fills."""
    first, *rest = [plain_spelling(word.text).lower() for word in split_words(usage.phrase)]
    looks_verbal = first.endswith(("ed", "ing")) or not any(
        base_forms(first, other) for other in ("NOUN", "ADJ")
    )
    is_verb = len(rest) > 0 and (rest[0] in lexicon.FUNCTION_WORDS or looks_verbal)
    if is_verb and first not in lexicon.FUNCTION_WORDS and first not in base_forms(first, "VERB"):
        first = (*base_forms(first, "VERB"), first)[0]
    slots = [
        "someone's" if word in lexicon.POSSESSIVES and place < len(rest) - 1 else word
        for place, word in enumerate(rest)
    ]
    return " ".join([first, *slots]).replace(" 's", "'s").replace(" n't", "n't").replace(" ,", ",")
