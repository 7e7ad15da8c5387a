"""Handling a list of voters, which may be this package's or any scikit-learn classifiers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

from figcorpus import InputError
from idiom_fusion.arrays import Flags, Floats, Indices
from idiom_fusion.classifier import Seed, draw_seed, seeded
from idiom_fusion.doc2vec.requirement import require_gensim
from idiom_fusion.usage import Usage
from idiom_fusion.voters.distributional import DistributionalVoter
from idiom_fusion.voters.lexical import LexicalVoter
from idiom_fusion.voters.topical import TopicalVoter
from idiom_fusion.voters.voter import Voter, rated_vote


def fit_voters(
    voters: Sequence[Any] | None, usages: list[Usage], figurative: Flags, random_state: Seed
) -> list[Any]:
    """Fit a copy of each voter, by default the paper's three. One with no seed is given one."""
    if voters is None:
        voters = _papers_voters()
    is_list = isinstance(voters, list | tuple) and len(voters) > 0
    if not is_list or not all(hasattr(voter, "fit") for voter in voters):
        raise InputError(f"voters must be a list such as [LexicalVoter()], not {voters!r}.")
    if any(isinstance(voter, DistributionalVoter) for voter in voters):
        require_gensim()  # Fail before the other voters are fitted.
    seed = draw_seed(random_state)
    return [_fitted(voter, usages, figurative, seed) for voter in voters]


def _fitted(voter: Any, usages: list[Usage], figurative: Flags, seed: int) -> Any:
    frozen = voter.estimator if isinstance(voter, FrozenEstimator) else None
    if isinstance(frozen, Voter) and frozen.examples_ == usages:
        return frozen  # Its votes on its own examples must still be held out.
    return seeded(voter, seed).fit(usages, figurative)


def narrowed(voter: Any, usages: list[Usage], figurative: Flags, rows: Indices) -> Any:
    """Return a copy of a fitted voter whose examples are these rows only."""
    if isinstance(voter, Voter):
        return voter._narrowed(rows)
    return clone(voter).fit([usages[row] for row in rows], figurative[rows])


def held_out_votes(
    voter: Any, usages: list[Usage], figurative: Flags, examples: Indices, others: Indices
) -> Floats:
    """Return a fitted voter's rated votes on some training rows, with the rest as its examples."""
    narrow = narrowed(voter, usages, figurative, examples)
    if isinstance(narrow, Voter):
        return narrow._rate(voter.vectors_[others])
    return rated_votes(narrow, [usages[row] for row in others])


def rated_votes(voter: Any, usages: list[Usage]) -> Floats:
    """Return each vote times its confidence. A classifier's probabilities go through eq. 6."""
    if hasattr(voter, "predict_proba"):
        literal, figurative = np.asarray(voter.predict_proba(usages)).T
        return rated_vote(figurative, literal)
    return np.asarray(voter.decision_function(usages), np.float64)


def voter_names(voters: Sequence[Any]) -> list[str]:
    """Name voters after their classes, as "lexical", and number those that share a class."""
    inner = (v.estimator if isinstance(v, FrozenEstimator) else v for v in voters)
    names = [type(voter).__name__.lower().removesuffix("voter") or "voter" for voter in inner]
    return [
        f"{name}-{names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


class NamedVoters:
    """Lets `set_params` and `GridSearchCV` reach a voter's parameters, as ``topical__alpha``."""

    voters: Sequence[Any] | None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters and, if `deep`, those of each voter that was named."""
        parameters: dict[str, Any] = super().get_params(deep=False)  # type: ignore[misc]
        if deep and isinstance(self.voters, list | tuple):
            for name, voter in zip(voter_names(self.voters), self.voters, strict=True):
                own = voter.get_params() if hasattr(voter, "get_params") else {}
                parameters |= {f"{name}__{key}": value for key, value in own.items()}
        return parameters

    def set_params(self, **parameters: Any) -> Any:
        """Set parameters. Setting one of a default voter's stores the default list in `voters`."""
        nested = {key: parameters.pop(key) for key in list(parameters) if "__" in key}
        super().set_params(**parameters)  # type: ignore[misc]
        for key, value in nested.items():
            self.voters = self.voters or _papers_voters()
            voters = dict(zip(voter_names(self.voters), self.voters, strict=True))
            name, _, own = key.partition("__")
            if name not in voters:
                raise InputError(f'There is no voter "{name}". Choose from {", ".join(voters)}.')
            voters[name].set_params(**{own: value})
        return self


def _papers_voters() -> list[Voter]:
    return [LexicalVoter(), TopicalVoter(), DistributionalVoter()]
