"""The one import of gensim, which is not installed on Python 3.14 or later."""

from importlib import import_module
from typing import Any

from figcorpus import InputError


def require_gensim() -> Any:
    """Import and return gensim, or raise an InputError that says what to do."""
    try:
        return import_module("gensim")
    except ImportError as error:
        raise InputError(
            "The distributional voter and doc2vec need gensim, which cannot be imported "
            f"({error}). It has no wheel for Python 3.14. Use Python 3.11 to 3.13 and run "
            "pip install gensim, or leave that voter out, as in "
            "LateFusion([LexicalVoter(), TopicalVoter()])."
        ) from error
