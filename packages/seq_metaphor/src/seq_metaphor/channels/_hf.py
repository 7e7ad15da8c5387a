"""Opening a transformers model, and reading its layers."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from transformers.utils import hub
from transformers.utils import logging as hf_logging

from figcorpus import InputError
from seq_metaphor.channels.base import digest, file_facts

_LONGEST_WINDOW = 512
_SPACES = ("\u0120", "\u2581")  # As byte-level and SentencePiece vocabularies write them.


class _DeepEnoughError(Exception):
    """Stops a pass at the deepest layer that is wanted."""


@contextmanager
def _opening(name: str) -> Iterator[None]:
    if not Path(name).exists() and (Path(name).is_absolute() or name.startswith(".")):
        raise InputError(f"The encoder {name} does not exist. Name a folder or a hub model.")
    verbosity, bars = hf_logging.get_verbosity(), hf_logging.is_progress_bar_enabled()
    hf_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    if Path(name).exists() or not sys.stderr.isatty():  # Nothing to wait for, or nobody waits.
        hf_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        reason = str(error).strip().splitlines()[0]
        raise InputError(
            f"The encoder {name} cannot be opened: {reason.rstrip('.')}. Check its name and the "
            "network, or name a folder that holds it with safetensors weights."
        ) from error
    finally:
        hf_logging.set_verbosity(verbosity)
        if bars:
            hf_logging.enable_progress_bar()  # type: ignore[no-untyped-call]


def identity(name: str, revision: str | None) -> str:
    """Return a name for the model's present files."""
    if Path(name).is_dir():
        return digest([file_facts(path) for path in sorted(Path(name).iterdir()) if path.is_file()])
    return digest(name, commit(name, revision))


@lru_cache
def commit(name: str, revision: str | None) -> str:
    """Return the commit of a hub model that a revision stands for."""
    with _opening(name):
        return Path(str(hub.cached_file(name, "config.json", revision=revision))).parent.name


class Network:
    """A model, its tokenizer, and what follows from them."""

    def __init__(self, name: str, revision: str | None) -> None:
        self.name, self._revision = name, revision
        with _opening(name):
            self.config = transformers.AutoConfig.from_pretrained(name, revision=revision)
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                name, revision=revision, split_special_tokens=True
            )
        if len(self.tokenizer) <= len(self.tokenizer.all_special_ids) + 1:
            raise InputError(
                f"The encoder {name} has no vocabulary. Save its tokenizer into the same folder."
            )
        # Most tokenizers know a word's start by the space before it, but some add their own.
        self._wants_space = not self.tokenizer.tokenize("a")[0].startswith(_SPACES)
        self._blanks = {self.tokenizer.get_vocab().get(mark) for mark in _SPACES}
        self.depth = int(self.config.num_hidden_layers)
        self.before, self.after = self._special_ids()
        # RoBERTa spends two of its positions on nothing.
        positions = getattr(self.config, "max_position_embeddings", _LONGEST_WINDOW + 2) - 2
        window = min(_LONGEST_WINDOW, positions if positions > 0 else _LONGEST_WINDOW)
        self.room: int = window - len(self.before) - len(self.after)
        self._model: Any = None
        self._blocks: torch.nn.ModuleList | None = None

    @property
    def model(self) -> Any:
        """The weights, which only features that are not yet cached need."""
        if self._model is None:
            with _opening(self.name):
                model, report = transformers.AutoModel.from_pretrained(
                    self.name,
                    revision=self._revision,
                    use_safetensors=True,
                    dtype=torch.float32,
                    output_loading_info=True,
                )
            has_both = hasattr(model, "encoder") and hasattr(model, "decoder")
            unused = ("pooler", "decoder") if has_both else ("pooler",)
            if missing := sorted(
                key for key in report["missing_keys"] if not key.startswith(unused)
            ):
                raise InputError(
                    f"The encoder {self.name} lacks {len(missing)} of its weights, such as "
                    f"{missing[0]}. Save the encoder itself with save_pretrained, not its wrapper."
                )
            self._model = (model.encoder if has_both else model).eval()
            self._blocks = self._find_blocks()
        return self._model

    def release(self) -> None:
        """Free the weights' memory. They open again when they are needed."""
        self._model = self._blocks = None

    @torch.inference_mode()
    def states(
        self, ids: torch.Tensor, mask: torch.Tensor, layers: Collection[int]
    ) -> dict[int, torch.Tensor]:
        """Return (windows, pieces, width) for each layer, where 0 is the embeddings."""
        model = self.model
        if self._blocks is None or self.depth in layers:
            every = model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
            states = {layer: every.hidden_states[layer] for layer in layers}
        else:
            states = self._inputs_of(self._blocks, ids, mask, layers)
        # A few models narrow their top layer.
        width = self.config.hidden_size
        return {n: torch.nn.functional.pad(x, (0, width - x.shape[2])) for n, x in states.items()}

    def _inputs_of(
        self,
        blocks: torch.nn.ModuleList,
        ids: torch.Tensor,
        mask: torch.Tensor,
        layers: Collection[int],
    ) -> dict[int, torch.Tensor]:
        """Catch each layer's output as it enters the next block, and skip the blocks above."""
        found: dict[int, torch.Tensor] = {}
        numbers = {blocks[layer]: layer for layer in layers}

        def catch(block: torch.nn.Module, args: Any, keywords: Any) -> None:
            found[numbers[block]] = args[0] if args else keywords.get("hidden_states")
            if len(found) == len(numbers):
                raise _DeepEnoughError

        hooks = [block.register_forward_pre_hook(catch, with_kwargs=True) for block in numbers]
        try:
            with suppress(_DeepEnoughError):
                self._model(input_ids=ids, attention_mask=mask)
        finally:
            for hook in hooks:
                hook.remove()
        return found

    @torch.inference_mode()
    def _find_blocks(self) -> torch.nn.ModuleList | None:
        """Return the stack of blocks, if this architecture's states can be read from it."""
        ids = torch.tensor([[*self.before, *self._ids("a b c"), *self.after]])
        mask, top = torch.ones_like(ids), self.depth - 1
        expected = self._model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        for blocks in self._model.modules():
            if isinstance(blocks, torch.nn.ModuleList) and len(blocks) == self.depth:
                caught = self._inputs_of(blocks, ids, mask, [top]).get(top)
                if isinstance(caught, torch.Tensor) and caught.equal(expected.hidden_states[top]):
                    return blocks
        return None

    def _special_ids(self) -> tuple[list[int], list[int]]:
        bare, whole = self._ids("a"), self.tokenizer("a")["input_ids"]
        start = whole.index(bare[0])
        before, after = whole[:start], whole[start + len(bare) :]
        # A language model's first position soaks up attention, and says little about its word.
        if not before and self.tokenizer.bos_token_id is not None:
            before = [self.tokenizer.bos_token_id]
        return before, after

    def _ids(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False)["input_ids"])

    def pieces(self, spellings: list[str], most: int) -> list[list[int]]:
        """Return between one and `most` piece ids for each spelling."""
        if not spellings:
            return []
        if not self._wants_space:
            spellings = [each.removeprefix(" ") for each in spellings]
        encoded = self.tokenizer(spellings, add_special_tokens=False, verbose=False)["input_ids"]
        return [ids[:most] or [self.tokenizer.unk_token_id or 0] for ids in encoded]

    def first_piece(self, ids: list[int]) -> int:
        """Return the place of a word's first piece that is more than the space before it."""
        return next((place for place, piece in enumerate(ids) if piece not in self._blanks), 0)


def open_network(model: str | os.PathLike[str], revision: str | None) -> Network:
    """Return the one `Network` that all channels over a model share."""
    name = os.path.expanduser(model)
    return _shared_network(name, revision, identity(name, revision))


@lru_cache(maxsize=4)
def _shared_network(name: str, revision: str | None, files: str) -> Network:
    return Network(name, revision)
