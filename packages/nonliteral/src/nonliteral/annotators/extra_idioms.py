"""Idioms to look for beyond the inventory's: a user's, and those that a model was taught."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from idiom_fusion import Idiom, Spotter, builtin_idioms, read_idioms

ExtraIdioms = str | os.PathLike[str] | Mapping[str, str] | Iterable[str | Idiom]


def users_idioms(extra: ExtraIdioms) -> list[Idiom]:
    """Accept each form that `nonliteral.load` describes."""
    if isinstance(extra, str | os.PathLike):
        return read_idioms(extra)
    if isinstance(extra, Mapping):
        return [Idiom(name, gloss) for name, gloss in extra.items()]
    if isinstance(extra, Iterable):
        idioms = [Idiom(entry) if isinstance(entry, str) else entry for entry in extra]
        if all(isinstance(idiom, Idiom) for idiom in idioms):
            return idioms
    raise TypeError(
        "idioms takes a path, a dict of glosses, or a list of strings or Idiom records."
    )


def spotter_with(users: Sequence[Idiom], taught: Sequence[Idiom] = ()) -> Spotter:
    """Put the user's idioms first, then the model's, then the inventory's."""
    if not users and not taught:
        return _builtin_spotter()
    return Spotter(_in_front(users, _in_front(taught, builtin_idioms())))


@cache
def _builtin_spotter() -> Spotter:
    return Spotter()


def _in_front(entries: Sequence[Idiom], others: Sequence[Idiom]) -> list[Idiom]:
    """Join two lists. An entry that the others have too keeps all of theirs but the gloss."""
    rest = {idiom.name.lower(): idiom for idiom in others}
    own = []
    for idiom in entries:
        if known := rest.pop(idiom.name.lower(), None):
            gloss, kind = idiom.gloss or known.gloss, idiom.kind or known.kind
            idiom = Idiom(idiom.name, gloss, kind, idiom.variants + known.variants)
        own.append(idiom)
    return [*own, *rest.values()]
