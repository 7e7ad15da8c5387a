"""The settings of a training run."""

from dataclasses import dataclass

__all__: list[str] = []


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults are those of `small`, chosen on development data."""

    epochs: int = 5
    learning_rate: float = 2e-4
    batch_pieces: int = 1536
    metaphor_weight: float = 2.0  # A missed metaphor costs this many false ones.
    literal_weight: float = 2.0  # The same for a missed literal use of an idiom.
    idiom_loss: float = 0.15
    tag_loss: float = 0.15
    # A sentence with metaphor labels goes through twice, with different dropout, and the two
    # results are pulled together (R-Drop).
    consistency_loss: float = 2.0
    # The idiom head should read the context, not remember each idiom's usual label. So an epoch
    # draws few uses of an idiom that has one label only, and more of each label where it has both;
    # and some of the idiom's own pieces are masked.
    uses_of_one_sided_idiom: int = 2
    uses_of_two_sided_idiom: int = 14
    idiom_masking: float = 0.15
    seed: int = 0
