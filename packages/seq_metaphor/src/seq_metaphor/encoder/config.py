"""An encoder tagger's settings, as its ``config.json`` stores them, and its heads."""

from dataclasses import dataclass
from typing import Any

from seq_metaphor.encoder.heads import Head

# Universal Dependencies version 1, as in VUA: auxiliaries are VERB, subordinators ADP.
TAGS = (
    *("ADJ", "ADP", "ADV", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SYM", "VERB", "X"),
)


@dataclass(frozen=True, kw_only=True)
class Adapters:
    """Which pretrained encoder a model's low-rank adapters (LoRA) apply to, and in which layers."""

    encoder: str  # A name on the Hugging Face hub, or an absolute path.
    revision: str
    family: str  # "bert" or "roberta"
    rank: int
    first_layer: int


@dataclass(frozen=True, kw_only=True)
class TaggerConfig:
    """The settings that training and prediction must agree on."""

    encoder: dict[str, Any]  # The arguments of transformers.BertConfig.
    tags: tuple[str, ...] = TAGS
    threshold: float = 0.5
    idiom_threshold: float = 0.5
    window: int = 128  # Subwords in one pass, including the two special tokens.
    adapters: Adapters | None = None  # Without them, the folder holds the whole encoder.

    def __post_init__(self) -> None:
        for threshold in (self.threshold, self.idiom_threshold):
            if not 0 <= threshold <= 1:
                raise ValueError(f"a threshold must be between 0 and 1, not {threshold}")
        positions = self.encoder["max_position_embeddings"]
        if not (isinstance(self.window, int) and 32 <= self.window <= positions):
            raise ValueError(f"window must be between 32 and {positions}, not {self.window}")

    @property
    def heads(self) -> tuple[Head, ...]:
        """The model's heads, in the order of their logits.

        Stored graphs depend on this order. Put a new head last, and only where a field of the
        config says that the model has it, so that older folders still open.
        """
        return Head("metaphor"), Head("idiom"), Head("tag", self.tags)
