"""Two bidirectional LSTMs that compute the same, and that padding cannot reach."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence


class PackedBiLSTM(nn.Module):
    """The usual way, which needs the lengths on the host."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """Turn (sentences, words, width) into (sentences, words, 2 * hidden)."""
        lengths = mask.sum(dim=1).cpu()
        packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]


class MirroredBiLSTM(nn.Module):
    """The backward LSTM reads each sentence reversed, with its padding still at the end.

    No shape depends on the data, and the CPU's fused kernel applies, which packing rules out.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, hidden, batch_first=True)
        self.back = nn.LSTM(width, hidden, batch_first=True)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """Turn (sentences, words, width) into (sentences, words, 2 * hidden)."""
        rows = torch.arange(x.shape[0], device=x.device)[:, None]
        positions = torch.arange(x.shape[1], device=x.device)
        mirror = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - positions, positions)
        order = (rows * x.shape[1] + mirror).flatten()

        def mirrored(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, order).view(*mask.shape, -1)

        # Rounding errors would add up along a sentence, so the recurrence stays in float32.
        with torch.autocast("cuda" if x.is_cuda else "cpu", enabled=False):
            x = x.float()
            return torch.cat([self.ahead(x)[0], mirrored(self.back(mirrored(x))[0])], dim=2)


def bilstm(width: int, hidden: int, *, fast: bool) -> nn.Module:
    """Return the BiLSTM of the fast recipe, or of a reference one."""
    return (MirroredBiLSTM if fast else PackedBiLSTM)(width, hidden)
