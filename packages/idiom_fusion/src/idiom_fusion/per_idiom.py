"""One model for each idiom in a mixed table."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.utils.metaestimators import available_if
from sklearn.utils.parallel import Parallel, delayed

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.classifier import Seed, UsageClassifier, draw_seed, seeded
from idiom_fusion.explanation import Explanation
from idiom_fusion.late_fusion import LateFusion
from idiom_fusion.naming import idiom_key, idiom_name
from idiom_fusion.usage import Usage, UsageLike


def _has(method: str) -> Any:
    return available_if(lambda self: self.estimator is None or hasattr(self.estimator, method))


class PerIdiom(UsageClassifier):
    """Fits a copy of an estimator for each idiom, and sends each usage to its idiom's.

    A usage with no `idiom` is named from its marked words. An idiom with too few examples of a
    class gets a warning and no model: its commoner label is always the answer. Predicting for an
    idiom that `fit` never saw is an error.

    Args:
        estimator: By default `LateFusion()`.
        n_jobs: How many idioms to fit at once. The result is the same.
        random_state: The seed for an estimator that has none.

    Attributes:
        estimators_: The fitted models, by idiom.
        shares_: Each idiom's share of figurative examples, with one added to each class.
    """

    def __init__(
        self, estimator: Any = None, *, n_jobs: int | None = None, random_state: Seed = None
    ) -> None:
        self.estimator = estimator
        self.n_jobs = n_jobs
        self.random_state = random_state

    def set_params(self, **parameters: Any) -> Any:
        """Set parameters. Naming one of the default estimator's spells that out."""
        if parameters.get("estimator", self.estimator) is None and any(
            name.startswith("estimator__") for name in parameters
        ):
            parameters["estimator"] = LateFusion()
        return super().set_params(**parameters)

    def predict(self, X: Iterable[UsageLike]) -> NDArray[Any]:  # noqa: N803
        """Label each usage with its idiom's model."""
        usages = self._checked(X)
        figurative = np.zeros(len(usages), int)
        for model, share, rows, own in self._routed(usages):
            figurative[rows] = share > 0.5 if model is None else model.predict(own)
        return self.classes_[figurative]

    @_has("predict_proba")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Iterable[UsageLike]) -> Floats:  # noqa: N803
        """Return P(literal) and P(figurative) for each usage."""
        usages = self._checked(X)
        figurative = np.zeros(len(usages))
        for model, share, rows, own in self._routed(usages):
            figurative[rows] = share if model is None else model.predict_proba(own)[:, 1]
        return np.column_stack([1 - figurative, figurative])

    @_has("explain")  # type: ignore[untyped-decorator]
    def explain(self, usage: UsageLike, *, nearest: int = 3) -> Explanation:
        """Explain a prediction, as `LateFusion` does. An idiom with no model has no votes."""
        [(model, share, _, own)] = self._routed(self._checked([usage]))
        if model is None:
            return Explanation(own[0], share > 0.5, float(self._decide(own)[0]), ())
        explanation: Explanation = model.explain(own[0], nearest=nearest)
        return explanation

    def _decide(self, usages: list[Usage]) -> Floats:
        margins = np.zeros(len(usages))
        for model, share, rows, own in self._routed(usages):
            margins[rows] = 2 * share - 1 if model is None else model.decision_function(own)
        return margins

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        estimator = LateFusion() if self.estimator is None else self.estimator
        template = seeded(estimator, draw_seed(self.random_state))
        fewest = getattr(template, "_FEWEST", 1)
        shares, jobs = {}, {}
        for name, rows in _by_idiom(usages).items():
            labels = figurative[rows]
            shares[name] = (int(labels.sum()) + 1) / (len(labels) + 2)
            if min(labels.sum(), (~labels).sum()) >= fewest:
                jobs[name] = delayed(clone(template).fit)([usages[row] for row in rows], labels)
        if left := [f'"{name}"' for name in shares if name not in jobs]:
            warnings.warn(
                f"These idioms have fewer than {fewest} examples of a class, so each always gets "
                f"its commoner label: {', '.join(left)}.",
                stacklevel=3,
            )
        self.estimators_ = dict(zip(jobs, Parallel(self.n_jobs)(jobs.values()), strict=True))
        self.shares_ = shares

    def _routed(self, usages: list[Usage]) -> Iterator[tuple[Any, float, list[int], list[Usage]]]:
        """Yield each idiom's model or None, its share, and its rows and their usages."""
        known = {idiom_key(name): name for name in self.shares_}
        for asked, rows in _by_idiom(usages).items():
            if (name := known.get(idiom_key(asked))) is None:
                listed = ", ".join(list(self.shares_)[:10]) + ", ..." * (len(known) > 10)
                raise InputError(
                    f'No example of "{asked}" was given to fit, which had {listed}. '
                    "Add examples, or name the idiom: Usage.from_marked(text, idiom)."
                )
            yield self.estimators_.get(name), self.shares_[name], rows, [usages[r] for r in rows]

    def _needs_labels(self) -> bool:
        return bool(getattr(self.estimator, "_FEWEST", 1))

    def _check_classes(self, figurative: Flags) -> None:
        """Accept any counts: `_fit` checks each idiom's."""


def _by_idiom(usages: Sequence[Usage]) -> dict[str, list[int]]:
    """Group rows under the first name that their idiom is given."""
    names: dict[tuple[str, ...], str] = {}
    groups = defaultdict(list)
    for row, name in enumerate(map(idiom_name, usages)):
        groups[names.setdefault(idiom_key(name), name)].append(row)
    return groups
