"""Mark the metaphors and idioms in English text.

>>> import nonliteral
>>> analyzer = nonliteral.load()
>>> [use.idiom for use in analyzer("Her joke broke the ice.").idioms]
['break the ice']
"""

from importlib import import_module
from typing import TYPE_CHECKING

from nonliteral.version import VERSION

if TYPE_CHECKING:
    from figcorpus import InputError
    from nonliteral.api.analyzer import Analyzer, load
    from nonliteral.api.files import read, to_rows, write
    from nonliteral.records.document import Document
    from nonliteral.records.layers import IdiomUse, Sentence, Token

__all__ = ["Analyzer", "Document", "IdiomUse", "InputError", "Sentence", "Token"]
__all__ += ["load", "read", "to_rows", "write"]
__version__ = VERSION

# Imported on first use, so that `nonliteral --help` does not wait for numpy and onnxruntime.
_MODULES = {
    "InputError": "figcorpus",
    **dict.fromkeys(["Analyzer", "load"], "nonliteral.api.analyzer"),
    **dict.fromkeys(["read", "to_rows", "write"], "nonliteral.api.files"),
    "Document": "nonliteral.records.document",
    **dict.fromkeys(["IdiomUse", "Sentence", "Token"], "nonliteral.records.layers"),
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'nonliteral' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
