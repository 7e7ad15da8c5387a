"""Looking words up in psycholinguists' norms."""

from collections.abc import Callable, Iterable, Mapping

from figcorpus import InputError
from idiom_fusion.terms import lemma

Ratings = Mapping[str, float]


def chosen_ratings(given: Ratings | bool, load: Callable[[], Ratings]) -> dict[str, float]:
    """Return the ratings given, the published ones for True, or none for False."""
    if isinstance(given, Mapping):
        return dict(given)
    try:
        return dict(load()) if given else {}
    except InputError as error:
        raise InputError(f"{error} Or pass a dict of ratings, or False to do without.") from error


def rating(word: str, ratings: Ratings) -> float | None:
    """Return a word's rating, or else its lemma's."""
    return ratings.get(word, ratings.get(lemma(word)))


def mean_rating(words: Iterable[str], ratings: Ratings, *, default: float) -> float:
    """Return the mean over the words that are rated."""
    known = [value for word in words if (value := rating(word, ratings)) is not None]
    return sum(known) / len(known) if known else default
