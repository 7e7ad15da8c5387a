"""The taggers that the GEB paper compares with, on the same channels and training loop."""

from seq_metaphor.baselines.estimators import GaoTagger, MIPTagger, SPVTagger, WuTagger

__all__ = ["GaoTagger", "MIPTagger", "SPVTagger", "WuTagger"]
