"""A tagger that can be trained: from a public encoder or a model folder, and back to a folder."""

from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, BertModel
from transformers.utils import logging

from figcorpus import InputError
from seq_metaphor.encoder.config import TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.model import EncoderModel
from seq_metaphor.encoder.pieces import PieceEncoder
from seq_metaphor.encoder.training.graph import build_graph
from seq_metaphor.encoder.training.network import TaggerNetwork
from seq_metaphor.encoder.weights import quantise

__all__: list[str] = []

_BERT_SETTINGS = (
    *("vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads"),
    *("intermediate_size", "max_position_embeddings", "type_vocab_size", "layer_norm_eps"),
)


@dataclass(frozen=True)
class TrainableTagger:
    """A network with the configuration and vocabulary that belong to it."""

    config: TaggerConfig
    pieces: PieceEncoder
    network: TaggerNetwork

    @classmethod
    def from_folder(cls, folder: Path) -> "TrainableTagger":
        """Go on from a trained tagger."""
        stored = StoredTagger.read(folder)
        pieces = PieceEncoder(stored.tokenizer, window=stored.config.window)
        return cls(stored.config, pieces, TaggerNetwork.from_stored(stored))

    @classmethod
    def from_encoder(cls, name: str, *, revision: str = "main", seed: int = 0) -> "TrainableTagger":
        """Put new heads on a BERT encoder from the Hugging Face hub or a folder."""
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            bert = AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False)
            if bert.model_type != "bert" or bert.hidden_act != "gelu":
                raise ValueError(f"it is a {bert.model_type} model")
            encoder = BertModel.from_pretrained(
                name, revision=revision, add_pooling_layer=False, use_safetensors=True
            )
            vocabulary = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
        except (OSError, ValueError) as error:
            raise InputError(
                f"The encoder {name} cannot be used: {str(error).splitlines()[0].rstrip('.')}. "
                "Name a BERT encoder with safetensors weights, and check the connection."
            ) from error
        config = TaggerConfig(
            encoder={setting: getattr(bert, setting) for setting in _BERT_SETTINGS},
            window=min(TaggerConfig.window, bert.max_position_embeddings),
        )
        torch.manual_seed(seed)
        network = TaggerNetwork(config)
        network.encoder.load_state_dict(encoder.state_dict())
        pieces = PieceEncoder(Tokenizer.from_str(vocabulary.to_str()), window=config.window)
        return cls(config, pieces, network)

    def model(self) -> EncoderModel:
        """Predict with the network as it is now, on its device."""
        device = self.network.alone.weight.device.type
        return EncoderModel(self.config, self.pieces, self.network.predict, device)

    def save(self, folder: Path) -> None:
        """Write a folder that runs without torch."""
        arrays = quantise({n: t.cpu().numpy() for n, t in self.network.state_dict().items()})
        graph = build_graph(self.config, arrays)
        tokenizer = self.pieces.tokenizer
        stored = StoredTagger(config=self.config, tokenizer=tokenizer, arrays=arrays, graph=graph)
        stored.write(folder)
