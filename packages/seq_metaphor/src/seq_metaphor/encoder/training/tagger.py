"""A tagger that can be trained: from a public encoder or a model folder, and back to a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer, PretrainedConfig
from transformers.utils import logging

from figcorpus import InputError
from seq_metaphor.encoder.base import FIRST_POSITION, as_network, base_weights
from seq_metaphor.encoder.config import Adapters, TaggerConfig
from seq_metaphor.encoder.folder import StoredTagger
from seq_metaphor.encoder.model import EncoderModel
from seq_metaphor.encoder.pieces import PieceEncoder
from seq_metaphor.encoder.recipe import Recipe
from seq_metaphor.encoder.torch_backend.network import TaggerNetwork
from seq_metaphor.encoder.training.graph import build_graph
from seq_metaphor.encoder.training.smoothing import smoothing_vectors
from seq_metaphor.encoder.weights import merged, quantise

_SMOOTHING_SENTENCES = 64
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
        """Load a trained tagger, to train it further."""
        stored = StoredTagger.read(folder)
        pieces = PieceEncoder(stored.tokenizer, window=stored.config.window)
        return cls(stored.config, pieces, TaggerNetwork.from_stored(stored))

    @classmethod
    def from_encoder(
        cls, name: str, recipe: Recipe, *, revision: str = "main"
    ) -> "TrainableTagger":
        """Put new heads on a BERT or RoBERTa encoder from the Hugging Face hub or a folder."""
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            theirs = AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False)
            if theirs.model_type not in FIRST_POSITION or theirs.hidden_act != "gelu":
                raise ValueError(f"it is a {theirs.model_type} model")
            encoder = AutoModel.from_pretrained(
                name, revision=revision, use_safetensors=True, dtype=torch.float32
            )
            vocabulary = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
        except (OSError, ValueError) as error:
            raise InputError(
                f"The encoder {name} cannot be used: {str(error).splitlines()[0].rstrip('.')}. "
                "Name a BERT encoder, or a RoBERTa one, with safetensors weights, and check the "
                "connection."
            ) from error
        config = _config(theirs, recipe, name, revision)
        if config.adapters:
            _check_base(config, name)
        torch.manual_seed(recipe.seed)
        network = TaggerNetwork(config)
        weights = {key: tensor.numpy() for key, tensor in encoder.state_dict().items()}
        arrays = as_network(weights, config, theirs.model_type)
        network.load_state_dict(
            network.state_dict() | {key: torch.from_numpy(array) for key, array in arrays.items()}
        )
        pieces = PieceEncoder(Tokenizer.from_str(vocabulary.to_str()), window=config.window)
        return cls(config, pieces, network)

    def model(self) -> EncoderModel:
        """Return a model that predicts with the current weights, on their device."""
        return EncoderModel(self.config, self.pieces, self.network)

    def stored(self, sentences: Sequence[Sequence[str]]) -> StoredTagger:
        """Quantise the network for storage. The sentences calibrate the quantisation."""
        sample = sentences[:: max(1, len(sentences) // _SMOOTHING_SENTENCES)]
        batches = (self.pieces.batch([w]) for words in sample for w in self.pieces.windows(words))
        smoothing = smoothing_vectors(self.network, batches)
        weights = {n: t.float().cpu().numpy() for n, t in self.network.state_dict().items()}
        if self.config.adapters:
            own = (
                n for n in weights if not n.startswith("encoder.") or n.endswith((".up", ".down"))
            )
            arrays = {name: weights.pop(name).astype("float16") for name in list(own)} | smoothing
            graph = build_graph(self.config, merged(weights, arrays))
        else:
            arrays = quantise(weights | smoothing)
            graph = build_graph(self.config, arrays)
        tokenizer = self.pieces.tokenizer
        return StoredTagger(config=self.config, tokenizer=tokenizer, arrays=arrays, graph=graph)


def _check_base(config: TaggerConfig, name: str) -> None:
    """Check before training that the encoder's weights can be read without torch."""
    try:
        base_weights(config)
    except (InputError, TypeError) as error:
        raise InputError(
            f"Adapters need the weights of {name} in one model.safetensors, as float32 or "
            "float16. Save them so, or name another encoder."
        ) from error


def _config(theirs: PretrainedConfig, recipe: Recipe, name: str, revision: str) -> TaggerConfig:
    sizes = {setting: getattr(theirs, setting) for setting in _BERT_SETTINGS}
    sizes["max_position_embeddings"] -= FIRST_POSITION[theirs.model_type]
    depth = theirs.num_hidden_layers
    layers = sizes["num_hidden_layers"] = min(depth, recipe.layers or depth)
    adapters = Adapters(
        encoder=str(Path(name).absolute()) if Path(name).is_dir() else name,
        revision=getattr(theirs, "_commit_hash", None) or revision,
        family=theirs.model_type,
        rank=recipe.adapter_rank,
        first_layer=min(recipe.frozen_layers, layers // 4),
    )
    return TaggerConfig(
        encoder=sizes,
        window=min(TaggerConfig.window, sizes["max_position_embeddings"]),
        adapters=adapters if recipe.adapter_rank else None,
    )
