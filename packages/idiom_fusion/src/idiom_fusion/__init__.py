"""Idioms: an inventory of them, and a spotter that finds them in a sentence."""

from idiom_fusion.spotting.inventory import Idiom, builtin_idioms, read_idioms
from idiom_fusion.spotting.spotter import Match, Spotter

__all__ = ["Idiom", "Match", "Spotter", "builtin_idioms", "read_idioms"]
