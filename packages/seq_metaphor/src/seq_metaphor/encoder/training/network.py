"""The tagger in torch. `graph.py` states the same computation for onnxruntime."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.pieces import Batch
from seq_metaphor.encoder.weights import dequantise

__all__: list[str] = []


class TaggerNetwork(nn.Module):
    """A BERT encoder and three heads.

    The heads see each word's vector in context beside its vector alone, since a metaphor is a
    contrast between a contextual and a basic meaning.
    """

    def __init__(self, config: TaggerConfig) -> None:
        super().__init__()
        self.encoder = BertModel(BertConfig(**config.encoder), add_pooling_layer=False)
        width = config.encoder["hidden_size"]
        self.alone = nn.LayerNorm(width)
        self.dropout = nn.Dropout(0.1)
        self.metaphor = _head(width, 1)
        self.idiom = _head(width, 1)
        self.tag = _head(width, len(config.tags))

    @classmethod
    def from_stored(cls, stored: StoredTagger) -> "TaggerNetwork":
        """Rebuild the network that a folder holds."""
        network = cls(stored.config)
        network.load_state_dict({n: torch.tensor(a) for n, a in dequantise(stored.arrays).items()})
        return network

    def forward(self, ids: Tensor, mask: Tensor, pooling: Tensor) -> Tensor:
        """Turn a `Batch` into logits (windows, words, 2 + tags): metaphor, idiom, each tag."""
        return self._logits_and_vectors(ids, mask, pooling)[0]

    def _logits_and_vectors(
        self, ids: Tensor, mask: Tensor, pooling: Tensor
    ) -> tuple[Tensor, Tensor]:
        embedded = self.encoder.embeddings.word_embeddings(ids)
        # An additive mask of four dimensions goes to the attention as it is, with no wait for the
        # device to say whether there is any padding.
        bias = (mask[:, None, None, :] - 1) * 10_000
        hidden = self.encoder.embeddings(inputs_embeds=embedded)
        hidden = self.encoder.encoder(hidden, attention_mask=bias).last_hidden_state
        vectors = pooling @ hidden
        features = self.dropout(torch.cat([vectors, self.alone(pooling @ embedded)], -1))
        logits = [head(features) for head in (self.metaphor, self.idiom, self.tag)]
        return torch.cat(logits, -1), vectors

    @torch.inference_mode()
    def predict(self, batch: Batch) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Serve as a runtime, in float32."""
        self.eval()
        device = self.alone.weight.device
        logits, vectors = self._logits_and_vectors(*(torch.from_numpy(a).to(device) for a in batch))
        return logits.cpu().numpy(), vectors.cpu().numpy()


def _head(width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(2 * width, width // 2), nn.GELU(), nn.Linear(width // 2, outputs)
    )
