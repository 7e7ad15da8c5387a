"""Idioms: a spotter that finds them, and estimators that tell figurative uses from literal ones.

The estimators are those of Liu and Hwa (2017), "Representations of Context in Recognizing the
Figurative and Literal Usages of Idioms".

>>> from idiom_fusion import LateFusion, Usage
>>> model = LateFusion(random_state=0).fit(usages, labels)  # doctest: +SKIP
>>> model.predict([Usage.from_marked("Her joke [broke the ice].")])  # doctest: +SKIP
array([ True])
"""

from typing import TYPE_CHECKING

from idiom_fusion.lazy_imports import import_public
from idiom_fusion.spotting.inventory import Idiom, builtin_idioms, read_idioms
from idiom_fusion.spotting.spotter import Match, Spotter

if TYPE_CHECKING:
    from idiom_fusion.analysis import analyzability, chi_squared, context_diversity
    from idiom_fusion.baselines.birke_sarkar import BirkeSarkar
    from idiom_fusion.baselines.peng import Peng
    from idiom_fusion.baselines.rajani import Rajani
    from idiom_fusion.baselines.sporleder_li import SporlederLi
    from idiom_fusion.doc2vec.model import Doc2VecModel
    from idiom_fusion.doc2vec.training import train_doc2vec
    from idiom_fusion.early_fusion import EarlyFusion
    from idiom_fusion.encoders import CachedEncoder, Encoder
    from idiom_fusion.explanation import Explanation, Neighbour, Vote
    from idiom_fusion.late_fusion import LateFusion
    from idiom_fusion.per_idiom import PerIdiom
    from idiom_fusion.table import read_usages
    from idiom_fusion.usage import Usage
    from idiom_fusion.voters.contextual import ContextualVoter
    from idiom_fusion.voters.distributional import DistributionalVoter
    from idiom_fusion.voters.lexical import LexicalVoter
    from idiom_fusion.voters.topical import TopicalVoter

__all__ = [
    "BirkeSarkar",
    "CachedEncoder",
    "ContextualVoter",
    "DistributionalVoter",
    "Doc2VecModel",
    "EarlyFusion",
    "Encoder",
    "Explanation",
    "Idiom",
    "LateFusion",
    "LexicalVoter",
    "Match",
    "Neighbour",
    "Peng",
    "PerIdiom",
    "Rajani",
    "SporlederLi",
    "Spotter",
    "TopicalVoter",
    "Usage",
    "Vote",
    "analyzability",
    "builtin_idioms",
    "chi_squared",
    "context_diversity",
    "read_idioms",
    "read_usages",
    "train_doc2vec",
]

if not TYPE_CHECKING:  # A type checker would accept any name.

    def __getattr__(name: str) -> object:
        if found := import_public(name):
            return found
        raise AttributeError(f"module 'idiom_fusion' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
