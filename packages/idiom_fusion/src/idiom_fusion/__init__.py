"""Idioms: a spotter that finds them, and estimators that tell figurative uses from literal ones.

The estimators are those of Liu and Hwa (2017), "Representations of Context in Recognizing the
Figurative and Literal Usages of Idioms".

>>> from idiom_fusion import LateFusion, Usage
>>> model = LateFusion(random_state=0).fit(usages, labels)  # doctest: +SKIP
>>> model.predict([Usage.from_marked("Her joke [broke the ice].")])  # doctest: +SKIP
array([ True])
"""

from typing import TYPE_CHECKING

from idiom_fusion.lazy_imports import LAZY_NAMES, import_public
from idiom_fusion.spotting.inventory import Idiom, builtin_idioms, read_idioms
from idiom_fusion.spotting.spotter import Match, Spotter

if TYPE_CHECKING:
    from idiom_fusion.analysis import analyzability as analyzability
    from idiom_fusion.analysis import chi_squared as chi_squared
    from idiom_fusion.analysis import context_diversity as context_diversity
    from idiom_fusion.baselines.birke_sarkar import BirkeSarkar as BirkeSarkar
    from idiom_fusion.baselines.peng import Peng as Peng
    from idiom_fusion.baselines.rajani import Rajani as Rajani
    from idiom_fusion.baselines.sporleder_li import SporlederLi as SporlederLi
    from idiom_fusion.doc2vec.model import Doc2VecModel as Doc2VecModel
    from idiom_fusion.doc2vec.training import train_doc2vec as train_doc2vec
    from idiom_fusion.early_fusion import EarlyFusion as EarlyFusion
    from idiom_fusion.encoders import CachedEncoder as CachedEncoder
    from idiom_fusion.encoders import Encoder as Encoder
    from idiom_fusion.explanation import Explanation as Explanation
    from idiom_fusion.explanation import Neighbour as Neighbour
    from idiom_fusion.explanation import Vote as Vote
    from idiom_fusion.late_fusion import LateFusion as LateFusion
    from idiom_fusion.per_idiom import PerIdiom as PerIdiom
    from idiom_fusion.table import read_usages as read_usages
    from idiom_fusion.usage import Usage as Usage
    from idiom_fusion.voters.contextual import ContextualVoter as ContextualVoter
    from idiom_fusion.voters.distributional import DistributionalVoter as DistributionalVoter
    from idiom_fusion.voters.lexical import LexicalVoter as LexicalVoter
    from idiom_fusion.voters.topical import TopicalVoter as TopicalVoter

__all__ = ["Idiom", "Match", "Spotter", "builtin_idioms", "read_idioms", *LAZY_NAMES]

if not TYPE_CHECKING:  # A type checker would accept any name.

    def __getattr__(name: str) -> object:
        if found := import_public(name):
            return found
        raise AttributeError(f"module 'idiom_fusion' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
