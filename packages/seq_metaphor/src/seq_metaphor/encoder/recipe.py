"""The settings of a training run."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults fine-tune the whole of a small encoder on labelled data."""

    epochs: int = 5
    learning_rate: float = 2e-4
    batch_pieces: int = 1536  # Subwords in a batch.
    layers: int | None = None  # Keep this many of the encoder's lowest layers. None keeps all.
    # With a rank, the encoder is frozen, and low-rank adapters (LoRA) learn in its upper layers.
    adapter_rank: int = 0
    frozen_layers: int = 0
    dropout: float = 0.1
    metaphor_weight: float = 2.0  # A missed metaphor costs this many false ones.
    literal_weight: float = 2.0  # The same for a missed literal use of an idiom.
    idiom_loss: float = 0.15
    tag_loss: float = 0.15
    vector_loss: float = 0.0  # The weight of the squared error against a teacher's vectors.
    # A sentence with metaphor labels goes through twice, with different dropout, and the two
    # results are pulled together (R-Drop).
    consistency_loss: float = 2.0
    # The idiom head should read the context, not memorise each idiom's usual label. So an epoch
    # draws few uses of an idiom that has one label only, and more of each label where it has both;
    # and some of the idiom's own subwords are masked.
    uses_of_one_sided_idiom: int = 2
    uses_of_two_sided_idiom: int = 14
    idiom_masking: float = 0.15
    idiom_context: int = 30  # The most words kept on each side, where only an idiom is labelled.
    # The share of sentences that are shown lower-cased, as headlines or without punctuation.
    restyling: float = 0.1
    seed: int = 0

    @property
    def loss_weights(self) -> dict[str, float]:
        """The weight of each head's loss in the total, by the head's name."""
        return {"metaphor": 1.0, "idiom": self.idiom_loss, "tag": self.tag_loss}


# The top layers of a masked language model serve its own task, and each costs as much as any other.
LARGE = Recipe(
    epochs=3,
    learning_rate=3e-4,
    batch_pieces=768,
    layers=20,
    adapter_rank=16,
    frozen_layers=3,
    literal_weight=1.2,
    idiom_loss=0.2,
    tag_loss=0.05,
    consistency_loss=0,
    uses_of_two_sided_idiom=7,
    idiom_masking=0.05,
    idiom_context=14,
    restyling=0.2,
)

# A teacher's labels are plentiful and smooth, so there is little to regularise.
DISTILLED = Recipe(
    epochs=6,
    learning_rate=4e-4,
    dropout=0.05,
    metaphor_weight=1,
    literal_weight=1.5,
    idiom_loss=0.2,
    tag_loss=0.1,
    vector_loss=1.0,
    consistency_loss=0,
    idiom_masking=0.05,
    restyling=0.15,
)

# Classes are not weighted, so that the scores of the starting model stay calibrated.
CORRECTING = Recipe(
    learning_rate=8e-5,
    batch_pieces=512,
    dropout=0,
    metaphor_weight=1,
    literal_weight=1,
    idiom_loss=6,  # High, as it is averaged over many replayed labels in each sentence.
    tag_loss=0.5,
    consistency_loss=0,
    uses_of_one_sided_idiom=1000,
    uses_of_two_sided_idiom=1000,
    idiom_masking=0,
    restyling=0.05,
)
