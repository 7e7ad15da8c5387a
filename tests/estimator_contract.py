"""What every estimator promises. scikit-learn's own checks skip estimators of text.

Subclass `EstimatorContract` under a name that begins with Test, and give it a fixture `case`:

    from ..estimator_contract import Case, EstimatorContract

X and y are lists. A label may be a list too, as a sequence tagger's is.
"""

import inspect
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, KFold, ParameterGrid, cross_val_score

FOLDS = KFold(2, shuffle=True, random_state=0)


@dataclass
class Case:
    estimator: Any  # Unfitted, and with a seed if it takes one.
    X: Sequence
    y: Sequence
    grid: Mapping[str, Sequence]  # For GridSearchCV.
    load_options: Mapping[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-9  # Between two computations of one score.

    def fit(self):
        return clone(self.estimator).fit(self.X, self.y)


def flat(rows):
    return np.concatenate([np.ravel(row) for row in rows])


def scores(estimator, rows):
    method = "predict_proba" if hasattr(estimator, "predict_proba") else "decision_function"
    return flat(getattr(estimator, method)(rows))


def shape_of(value):
    """Reduce parameters to what a clone must share with its original."""
    if hasattr(value, "get_params"):
        return type(value), {k: shape_of(v) for k, v in value.get_params(deep=False).items()}
    if isinstance(value, list | tuple):
        return [shape_of(each) for each in value]
    return value if isinstance(value, str | int | float | dict | None) else type(value)


class EstimatorContract:
    @pytest.fixture
    def fitted(self, case):
        return case.fit()

    def test_init_only_stores_its_parameters(self, case):
        kind = type(case.estimator)
        given = {name: object() for name in inspect.signature(kind).parameters}
        assert vars(kind(**given)) == given
        assert kind(**given).get_params(deep=False) == given

    def test_a_clone_has_the_parameters_and_nothing_learned(self, case, fitted):
        twin = clone(fitted)
        assert shape_of(twin) == shape_of(case.estimator)
        assert not [name for name in vars(twin) if name.endswith("_")]

    def test_fit_returns_the_estimator_and_changes_no_parameter_or_input(self, case):
        estimator = clone(case.estimator)
        parameters, inputs = estimator.get_params(deep=False), repr((case.X, case.y))
        assert estimator.fit(case.X, case.y) is estimator
        assert all(getattr(estimator, name) is value for name, value in parameters.items())
        assert shape_of(estimator) == shape_of(case.estimator)
        assert repr((case.X, case.y)) == inputs
        learned = vars(estimator).keys() - parameters.keys()
        assert learned
        assert all(name.endswith("_") or name.startswith("_") for name in learned)

    def test_an_unfitted_estimator_says_so(self, case, tmp_path):
        with pytest.raises(NotFittedError):
            case.estimator.predict(case.X)
        with pytest.raises(NotFittedError):
            scores(case.estimator, case.X)
        with pytest.raises(NotFittedError):
            case.estimator.save(tmp_path / "model")

    def test_each_row_gets_its_own_answer_whatever_its_neighbours(self, case, fitted):
        predicted = fitted.predict(case.X)
        assert [np.shape(each) for each in predicted] == [np.shape(each) for each in case.y]
        assert set(flat(predicted)) <= set(flat(case.y))
        alone = flat([scores(fitted, [row]) for row in case.X[:4]])
        assert scores(fitted, case.X)[: len(alone)] == pytest.approx(alone, abs=case.tolerance)

    def test_cross_val_score(self, case):
        found = cross_val_score(case.estimator, case.X, case.y, cv=FOLDS, error_score="raise")
        assert len(found) == 2
        assert all(0 <= score <= 1 for score in found)

    def test_grid_search(self, case):
        search = GridSearchCV(case.estimator, case.grid, cv=FOLDS, error_score="raise")
        search.fit(case.X, case.y)
        assert search.best_params_ in list(ParameterGrid(case.grid))
        chosen = search.best_estimator_.get_params()
        assert all(shape_of(chosen[k]) == shape_of(v) for k, v in search.best_params_.items())
        assert len(search.predict(case.X)) == len(case.X)

    def test_the_same_seed_gives_the_same_model_even_after_another_fit(self, case, fitted):
        again = clone(case.estimator).fit(case.X[2:], case.y[2:]).fit(case.X, case.y)
        assert scores(again, case.X) == pytest.approx(scores(fitted, case.X), abs=case.tolerance)

    def test_save_and_load_round_trip_with_no_pickle(self, case, fitted, tmp_path, monkeypatch):
        with monkeypatch.context() as patch:
            for name in ("dump", "dumps", "load", "loads", "Pickler", "Unpickler"):
                patch.setattr(pickle, name, None)
            fitted.save(tmp_path / "model")
            moved = (tmp_path / "model").rename(tmp_path / "moved")
            loaded = type(fitted).load(moved, **case.load_options)
        suffixes = {path.suffix for path in moved.rglob("*") if path.is_file()}
        assert suffixes <= {".json", ".safetensors", ".onnx", ".md", ".txt"}
        assert shape_of(loaded) == shape_of(fitted)
        assert scores(loaded, case.X) == pytest.approx(scores(fitted, case.X), abs=case.tolerance)
