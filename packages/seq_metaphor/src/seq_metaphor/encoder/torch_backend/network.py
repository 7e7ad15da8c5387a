"""The tagger in torch. `training/graph.py` states the same computation for onnxruntime."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface, BertConfig, BertModel

from seq_metaphor.batching import like_length_batches
from seq_metaphor.encoder.base import base_weights
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.pieces import Batch
from seq_metaphor.encoder.torch_backend.adapters import AdaptedLinear, add_adapters
from seq_metaphor.encoder.weights import dequantise
from seq_metaphor.tagging.dropout import ByteDropout

Logits = dict[str, Tensor]  # (windows, words, head.width), by the head's name
_ATTENTION = "nonliteral"


def _attention(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, bias: Tensor, **_: object
) -> tuple[Tensor, None]:
    """Fused attention with no dropout. On the CPU it is several times faster in float32."""
    kind = torch.float32 if query.is_cpu else query.dtype
    with torch.autocast(query.device.type, enabled=False):
        mixed = functional.scaled_dot_product_attention(
            query.to(kind), key.to(kind), value.to(kind), bias.to(kind)
        )
    return mixed.to(query.dtype).transpose(1, 2).contiguous(), None


AttentionInterface.register(_ATTENTION, _attention)


class TaggerNetwork(nn.Module):
    """A BERT encoder and the config's heads, each a submodule of the head's name.

    The heads see each word's vector in context beside its vector alone, since a metaphor is a
    contrast between a contextual and a basic meaning.
    """

    def __init__(self, config: TaggerConfig) -> None:
        super().__init__()
        settings: dict[str, Any] = config.encoder | {"attn_implementation": _ATTENTION}
        self.encoder = BertModel(BertConfig(**settings), add_pooling_layer=False)
        if config.adapters:
            add_adapters(self.encoder, config.adapters)
        width = config.encoder["hidden_size"]
        self.alone = nn.LayerNorm(width)
        self.dropout: nn.Module = nn.Dropout()
        inner = width // (4 if config.adapters else 2)
        self.heads = config.heads
        for head in self.heads:
            layers = nn.Linear(2 * width, inner), nn.GELU(), nn.Linear(inner, head.width)
            self.add_module(head.name, nn.Sequential(*layers))

    @classmethod
    def from_stored(cls, stored: StoredTagger) -> "TaggerNetwork":
        """Rebuild the network that a folder holds."""
        arrays = base_weights(stored.config) if stored.config.adapters else {}
        network = cls(stored.config)
        arrays |= dequantise(stored.arrays)
        network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        return network

    def set_dropout(self, rate: float) -> None:
        """Set the dropout rate for training, everywhere but inside the attention."""
        for name, module in list(self.named_modules()):
            if isinstance(module, nn.Dropout | ByteDropout) and ".self." not in name:
                self.set_submodule(name, ByteDropout(rate))

    def forward(self, ids: Tensor, mask: Tensor, pooling: Tensor) -> tuple[Logits, Tensor]:
        """Turn a `Batch` into each head's logits, and the words' vectors."""
        embedded = self.encoder.embeddings.word_embeddings(ids)
        # transformers passes a 4-D additive mask on as it is, which avoids a GPU synchronisation.
        bias = (mask[:, None, None, :] - 1) * 10_000
        hidden = self.encoder.embeddings(inputs_embeds=embedded)
        hidden = self.encoder.encoder(hidden, attention_mask=bias).last_hidden_state
        vectors = pooling @ hidden
        features = self.dropout(torch.cat([vectors, self.alone((pooling @ embedded).float())], -1))
        return {head.name: self.get_submodule(head.name)(features) for head in self.heads}, vectors

    def for_prediction(self, device: torch.device) -> Self:
        """Move to a device. A GPU multiplies in half precision, and keeps sums in float32."""
        if device.type == "cuda":
            for module in self.encoder.encoder.modules():
                if isinstance(module, nn.Linear | AdaptedLinear):
                    module.half()
        return self.to(device)

    def batches(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        return like_length_batches(lengths, pieces=768 if self.alone.weight.is_cpu else 32_768)

    @torch.inference_mode()
    def predict(self, batch: Batch, width: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Run one batch as a `Runtime`, in the precision of the encoder's matrices."""
        self.eval()
        device = self.alone.weight.device
        halved = {each.dtype for each in self.encoder.parameters()} - {torch.float32}
        with torch.autocast(device.type, next(iter(halved), None), enabled=bool(halved)):
            named, vectors = self(*(torch.from_numpy(array).to(device) for array in batch))
            logits = torch.cat([named[head.name] for head in self.heads], -1)
        return logits.float().cpu().numpy(), vectors[..., :width].float().cpu().numpy()
