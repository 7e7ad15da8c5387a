"""Loaders for the research data sets. None is bundled: see ``docs/data.md``."""

from figcorpus.datasets.epie import load_epie
from figcorpus.datasets.magpie import load_magpie
from figcorpus.datasets.norms import load_arousal, load_concreteness
from figcorpus.datasets.records import IdiomPassage, LabelledSentence, TargetWord
from figcorpus.datasets.semeval import load_semeval
from figcorpus.datasets.verbs import load_mohx, load_trofi
from figcorpus.datasets.vnc import load_vnc
from figcorpus.datasets.vua import load_vua, load_vua20, load_vua_shared_task, load_vua_verbs

__all__ = [
    "IdiomPassage",
    "LabelledSentence",
    "TargetWord",
    "load_arousal",
    "load_concreteness",
    "load_epie",
    "load_magpie",
    "load_mohx",
    "load_semeval",
    "load_trofi",
    "load_vnc",
    "load_vua",
    "load_vua20",
    "load_vua_shared_task",
    "load_vua_verbs",
]
