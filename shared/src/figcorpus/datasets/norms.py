"""Ratings of words: how concrete they are, and how arousing."""

import csv

from figcorpus.datasets.files import data_path, parsing


def load_concreteness() -> dict[str, float]:
    """Load Brysbaert, Warriner and Kuperman's (2014) ratings, from 1 (abstract) to 5 (concrete).

    The keys are in lower case. Most are lemmas, and some are two words.
    """
    return _ratings("Concreteness_ratings_Brysbaert_et_al_BRM.txt", "Conc.M", separator="\t")


def load_arousal() -> dict[str, float]:
    """Load Warriner, Kuperman and Brysbaert's (2013) ratings, from 1 (calm) to 9 (excited).

    The keys are lemmas in lower case.
    """
    return _ratings("Ratings_Warriner_et_al.csv", "A.Mean.Sum", separator=",")


@parsing("norms")
def _ratings(name: str, column: str, *, separator: str) -> dict[str, float]:
    with data_path(f"norms/{name}").open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter=separator)
        return {row["Word"].lower(): float(row[column]) for row in rows}
