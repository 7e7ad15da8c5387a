"""Each system's predictions for one idiom, from ten folds, and the idiom's two measures."""

from functools import cache

import numpy as np
import resources
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import StratifiedKFold

import idiom_fusion as fusion
from figcorpus.datasets import load_arousal, load_concreteness, load_semeval

PAPERS_THREE = ("lexical", "topical", "distributional")
OFFLINE_THREE = ("lexical", "topical", "distributional, no Wikipedia")
LATE = {
    "late fusion": PAPERS_THREE,
    "late fusion, half as examples": PAPERS_THREE,
    "late fusion, no Wikipedia": OFFLINE_THREE,
    "late fusion with small": (*OFFLINE_THREE, "contextual, small"),
    "late fusion with roberta-base": (*OFFLINE_THREE, "contextual, roberta-base"),
}
UNSUPERVISED = ("Sporleder and Li", "Birke and Sarkar")
SYSTEMS = (
    *("Rajani et al.", "Rajani et al., context only", "Peng et al.", "Peng et al., context only"),
    *UNSUPERVISED,
    *PAPERS_THREE,
    *("distributional, no Wikipedia", "contextual, small", "contextual, roberta-base"),
    "early fusion",
    *LATE,
)
_concreteness, _arousal = cache(load_concreteness), cache(load_arousal)


@cache
def rows_of(idiom: str) -> tuple[list, np.ndarray]:
    passages = [row for row in load_semeval(task="lexsample") if row.idiom == idiom]
    return passages, np.array([row.figurative for row in passages])


def cross_validate(idiom: str, seed: int, names: list[str]) -> dict[str, dict]:
    """Pool each system's folds: its labels as a string of digits, and any mean weights."""
    passages, labels = rows_of(idiom)
    predicted = {name: np.zeros(len(labels), int) for name in names}
    weights = {name: [] for name in names if name in LATE}
    slug = idiom.replace(" ", "-")
    encoders = [resources.StoredEncoder(e, slug) for e in (resources.small, resources.roberta)]
    for train, test in StratifiedKFold(10, shuffle=True, random_state=seed).split(labels, labels):
        fitted = _fitter([passages[row] for row in train], labels[train], seed, *encoders)
        for name in names:
            predicted[name][test] = fitted(name).predict([passages[row] for row in test])
            if name in LATE:
                weights[name].append(list(fitted(name).weights_.values()))
    results = {name: {"labels": "".join(map(str, predicted[name]))} for name in names}
    for name, each in weights.items():
        results[name]["weights"] = np.mean(each, axis=0).round(3).tolist()
    return results


def _fitter(passages: list, labels: np.ndarray, seed: int, small, roberta):
    """Return a function that fits a system. A voter is fitted once, for every fusion it is in."""

    def frozen(names):
        return [FrozenEstimator(fitted(name)) for name in names]

    makers = {
        "Rajani et al.": lambda: fusion.Rajani(concreteness=_concreteness()),
        "Rajani et al., context only": lambda: fusion.Rajani(concreteness=False),
        "Peng et al.": lambda: fusion.Peng(arousal=_arousal(), random_state=seed),
        "Peng et al., context only": lambda: fusion.Peng(arousal=False, random_state=seed),
        "lexical": fusion.LexicalVoter,
        "topical": lambda: fusion.TopicalVoter(random_state=seed),
        "distributional": lambda: fusion.DistributionalVoter(resources.wikipedia_doc2vec()),
        "distributional, no Wikipedia": lambda: fusion.DistributionalVoter(random_state=seed),
        "contextual, small": lambda: fusion.ContextualVoter(small),
        "contextual, roberta-base": lambda: fusion.ContextualVoter(roberta),
        "early fusion": lambda: fusion.EarlyFusion(frozen(PAPERS_THREE)),
    }

    @cache
    def fitted(name):
        if name not in LATE:
            return makers[name]().fit(passages, labels)
        cv = "half" if "half" in name else 5
        return fusion.LateFusion(frozen(LATE[name]), cv=cv, random_state=seed).fit(passages, labels)

    return fitted


def unsupervised(idiom: str, name: str) -> dict:
    """These use no labels and no chance, so one run on all the rows serves for every seed."""
    passages, _ = rows_of(idiom)
    doc2vec = resources.wikipedia_doc2vec()
    if name == "Sporleder and Li":
        model = fusion.SporlederLi(doc2vec)
    else:
        model = fusion.BirkeSarkar(resources.wikipedia_sentences(), doc2vec=doc2vec)
    return {"labels": "".join(map(str, model.fit(passages).predict(passages).astype(int)))}


def measures(idiom: str, seed: int) -> dict:
    """Return eq. 8 on the paper's 29 figurative and 32 literal rows, and eq. 9 on all rows."""
    passages, labels = rows_of(idiom)
    choose = np.random.default_rng(seed).choice
    topics = [
        fusion.context_diversity(
            [passages[row] for row in choose(np.flatnonzero(members), size, replace=False)],
            random_state=seed,
        )
        for members, size in ((labels, 29), (~labels, 32))
    ]
    vectors = (
        fusion.DistributionalVoter(resources.wikipedia_doc2vec()).fit(passages, labels).vectors_
    )
    similarity = fusion.analyzability(vectors[labels], vectors[~labels])
    return {"topics": topics, "analyzability": round(similarity, 4)}
