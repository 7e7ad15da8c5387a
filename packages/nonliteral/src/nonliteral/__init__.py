"""Mark the metaphors and idioms in English text.

>>> import nonliteral
>>> analyzer = nonliteral.load()
>>> [use.idiom for use in analyzer("Her joke broke the ice.").idioms]
['break the ice']
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from figcorpus import InputError
    from nonliteral.analyzer import Analyzer, load
    from nonliteral.records import Document, IdiomUse, Sentence, Token

__all__ = ["Analyzer", "Document", "IdiomUse", "InputError", "Sentence", "Token", "load"]
__version__ = "0.1.0"

# Imported on first use, so that `nonliteral --help` does not wait for numpy and onnxruntime.
_HOMES = {
    "InputError": "figcorpus",
    "Analyzer": "nonliteral.analyzer",
    "load": "nonliteral.analyzer",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'nonliteral' has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, "nonliteral.records")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
