"""The public names that are imported on first use: by the package, and by saved models.

Spotting idioms then does not wait for scikit-learn and nltk to load.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "analysis": ("analyzability", "chi_squared", "context_diversity"),
    "baselines.birke_sarkar": ("BirkeSarkar",),
    "baselines.peng": ("Peng",),
    "baselines.rajani": ("Rajani",),
    "baselines.sporleder_li": ("SporlederLi",),
    "doc2vec.model": ("Doc2VecModel",),
    "doc2vec.training": ("train_doc2vec",),
    "early_fusion": ("EarlyFusion",),
    "encoders": ("CachedEncoder", "Encoder"),
    "explanation": ("Explanation", "Neighbour", "Vote"),
    "late_fusion": ("LateFusion",),
    "per_idiom": ("PerIdiom",),
    "table": ("read_usages",),
    "usage": ("Usage",),
    "voters.contextual": ("ContextualVoter",),
    "voters.distributional": ("DistributionalVoter",),
    "voters.lexical": ("LexicalVoter",),
    "voters.topical": ("TopicalVoter",),
}
LAZY_NAMES = [name for names in _MODULES.values() for name in names]


def import_public(name: str) -> Any:
    """Import the class or function of this name. Return None if there is none."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"idiom_fusion.{module}"), name)
    return None
