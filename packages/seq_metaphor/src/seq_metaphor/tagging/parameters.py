"""Checking a tagger's parameters before any long work begins."""

import os
from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any

from figcorpus import InputError
from seq_metaphor.channels import Channel


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def _is_positive(value: Any) -> bool:
    return isinstance(value, Real) and 0 < float(value) < float("inf")


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _are_channels(value: Any) -> bool:
    is_list = isinstance(value, Sequence) and len(value) > 0
    return is_list and all(isinstance(each, Channel) for each in value)


_COUNT = (lambda v: v is None or _is_count(v), "a whole number from 1 up, or None")
_POSITIVE = (lambda v: v is None or _is_positive(v), "a number above 0, or None")
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "channels": (_are_channels, "a list of one or more channels from seq_metaphor.channels"),
    "pos": (lambda v: v in (True, False), "True or False; a function goes in pos_tagger"),
    "pos_tagger": (lambda v: v is None or callable(v), "a function from words to tags, or None"),
    "abstractness": (lambda v: v is None or _is_path(v) or hasattr(v, "items"), "a path or a dict"),
    "cache": (lambda v: _is_path(v) or v in (True, False, None), "True, False or a folder"),
    "checkpoint": (lambda v: v is None or _is_path(v), "a folder, or None"),
    "recipe": (lambda v: v in ("fast", "reference"), '"fast" or "reference"'),
    "epochs": _COUNT,
    "batch_size": _COUNT,
    "patience": _COUNT,
    "members": (_is_count, "a whole number from 1 up"),
    "learning_rate": _POSITIVE,
    "metaphor_weight": _POSITIVE,
    "validation_fraction": (lambda v: isinstance(v, Real) and 0 <= float(v) < 1, "0 to below 1"),
}


def check_parameters(tagger: Any) -> None:
    """Name the first parameter that is wrong, and what it may be."""
    for name, value in tagger.get_params(deep=False).items():
        if name in _RULES and not _RULES[name][0](value):
            raise InputError(f"{name} is {value!r:.80}. Give {_RULES[name][1]}.")
