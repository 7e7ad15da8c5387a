"""What every estimator here shares: checked input, labels from margins, and storage."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats
from idiom_fusion.storage import Storable
from idiom_fusion.usage import Usage, UsageLike, as_usages

Seed = int | np.random.RandomState | None


class UsageClassifier(ClassifierMixin, BaseEstimator, Storable):  # type: ignore[misc]
    """Tells figurative usages (True or 1) from literal ones (False or 0)."""

    _FEWEST = 1  # Examples of each class. With 0, there is no need of labels.

    def fit(self, X: Iterable[UsageLike], y: ArrayLike | None = None) -> Self:  # noqa: N803
        """Learn from usages, or strings with the idiom in brackets, and their labels.

        Raises:
            InputError: A passage marks no idiom, or a class has too few examples.
        """
        usages = as_usages(X)
        if not usages:
            raise InputError("There are no usages to learn from. Give at least one.")
        labels = np.zeros(len(usages), bool) if y is None and not self._needs_labels() else y
        labels = checked_labels(labels, len(usages))
        figurative = labels.astype(bool)
        self._check_classes(figurative)
        self._fit(usages, figurative)
        self.classes_ = np.array([0, 1], labels.dtype)
        self.figurative_share_ = float(figurative.mean()) if self._needs_labels() else 0.5
        return self

    def decision_function(self, X: Iterable[UsageLike]) -> Floats:  # noqa: N803
        """Return a margin for each usage: above 0 if figurative, and 0 with no evidence."""
        usages = self._checked(X)
        return np.asarray(self._decide(usages), np.float64) if usages else np.zeros(0)

    def predict(self, X: Iterable[UsageLike]) -> NDArray[Any]:  # noqa: N803
        """Label each usage. A tie goes to the commoner class in training, or else to literal."""
        return self._labels(self.decision_function(X))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the fitted model to a folder. An encoder is not written: `load` takes it again."""
        check_is_fitted(self, "classes_")
        super().save(folder)

    def _fit(self, usages: list[Usage], figurative: Flags) -> None:
        raise NotImplementedError

    def _decide(self, usages: list[Usage]) -> Floats:
        raise NotImplementedError

    def _labels(self, margins: Floats) -> NDArray[Any]:
        figurative = np.where(margins == 0, self.figurative_share_ > 0.5, margins > 0)
        return np.asarray(self.classes_[figurative.astype(int)])

    def _checked(self, rows: Iterable[UsageLike]) -> list[Usage]:
        check_is_fitted(self, "classes_")
        return as_usages(rows)

    def _needs_labels(self) -> bool:
        return self._FEWEST > 0

    def _check_classes(self, figurative: Flags) -> None:
        counts = int(figurative.sum()), int((~figurative).sum())
        if min(counts) < self._FEWEST:
            raise InputError(
                f"{type(self).__name__} needs at least {self._FEWEST} of each class, but got "
                f"{counts[0]} figurative and {counts[1]} literal. Add examples."
            )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        tags.classifier_tags.multi_class = False
        tags.target_tags.required = self._needs_labels()
        return tags

    def _state(self) -> dict[str, Any]:
        learned = {name: value for name, value in vars(self).items() if name.endswith("_")}
        return {"parameters": self.get_params(deep=False), "learned": learned}

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Self:
        estimator = cls(**state["parameters"])
        for name, value in state["learned"].items():
            setattr(estimator, name, value)
        return estimator


def checked_labels(labels: ArrayLike | None, count: int) -> NDArray[Any]:
    """Return labels as an array, if there is a yes or a no for each usage."""
    array = np.asarray(labels if labels is not None else ())
    if array.ndim > 1:
        raise InputError(f"Expected a flat list of labels, but got the shape {array.shape}.")
    if array.shape != (count,):
        raise InputError(f"Expected a label for each of {count} usages, but got {array.size}.")
    if wrong := [label for label in array.tolist() if label not in (0, 1)]:
        raise InputError(
            f"{wrong[0]!r} is not a label. Use True or 1 for figurative, False or 0 for literal."
        )
    return array.astype(bool) if array.dtype == object else array


def draw_seed(random_state: Seed) -> int:
    """Return a seed for a library that takes only whole numbers."""
    return int(check_random_state(random_state).randint(2**31 - 1))


def seeded(estimator: Any, seed: int) -> Any:
    """Return an unfitted copy, with this seed wherever it has none.

    This package's estimators hand their seed on to their parts. A pipeline does not.
    """
    copy = clone(estimator)
    parameters = copy.get_params(deep=not isinstance(copy, UsageClassifier))
    seeds = (name for name in parameters if name.rpartition("__")[2] == "random_state")
    if unset := [name for name in seeds if parameters[name] is None]:
        copy.set_params(**dict.fromkeys(unset, seed))
    return copy


def check_count(name: str, value: object, *, least: int = 1) -> None:
    """Refuse a parameter that is not a whole number, or is too small."""
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number from {least} up, not {value!r}.")
