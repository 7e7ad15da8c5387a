"""Frozen word representations: the inputs of GEB and its baselines."""

from seq_metaphor.channels.base import Channel, StaticChannel
from seq_metaphor.channels.bert import Bert
from seq_metaphor.channels.cache import FeatureCache
from seq_metaphor.channels.elmo import Elmo
from seq_metaphor.channels.glove import Glove
from seq_metaphor.channels.input_embeddings import InputEmbeddings

__all__ = ["Bert", "Channel", "Elmo", "FeatureCache", "Glove", "InputEmbeddings", "StaticChannel"]
