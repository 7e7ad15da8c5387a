"""ELMo's forward pass (Peters et al., 2018): a character encoder under two language models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

Linear = tuple[Tensor, Tensor]  # (in, out) and (out,)
_SENTENCE_START, _SENTENCE_END, _WORD_START, _WORD_END, _FILL = range(256, 261)
_TOKENS_AT_ONCE = 256


class Highway(NamedTuple):
    """A layer whose gate mixes a transform of its input with the input."""

    gate: Linear
    transform: Linear

    def __call__(self, x: Tensor) -> Tensor:
        gate = torch.sigmoid(_apply(self.gate, x))
        return gate * torch.relu(_apply(self.transform, x)) + (1 - gate) * x


@dataclass(frozen=True, kw_only=True)
class Cell:
    """A projected LSTM that clips its cell and its output, which `torch.nn.LSTM` cannot."""

    input: Tensor
    recurrent: Tensor
    bias: Tensor
    projection: Tensor
    cell_clip: float | None
    projection_clip: float | None

    def __call__(self, inputs: Tensor) -> Tensor:
        """Run (steps, sentences, width) from a state of zeros."""
        cell = inputs.new_zeros(inputs.shape[1], self.projection.shape[0])
        state = inputs.new_zeros(inputs.shape[1], self.projection.shape[1])
        states = []
        for driven in inputs @ self.input + self.bias:
            write, candidate, forget, output = (driven + state @ self.recurrent).chunk(4, dim=1)
            cell = write.sigmoid() * candidate.tanh() + (forget + 1).sigmoid() * cell
            cell = _clip(cell, self.cell_clip)
            state = _clip((output.sigmoid() * cell.tanh()) @ self.projection, self.projection_clip)
            states.append(state)
        return torch.stack(states)


@dataclass(frozen=True, kw_only=True)
class ElmoNetwork:
    """The weights, and how they are applied."""

    characters: int
    embeddings: Tensor
    filters: list[tuple[Tensor, Tensor]]
    activation: Callable[[Tensor], Tensor]
    highways: list[Highway]
    projection: Linear
    directions: list[list[Cell]]
    skip: bool

    @torch.inference_mode()
    def layers(self, sentences: Sequence[Sequence[str]], depth: int) -> list[Tensor]:
        """Return (depth + 1, words, 2 * width) for each sentence."""
        words = dict.fromkeys(word for sentence in sentences for word in sentence)
        rows = {word: row for row, word in enumerate(words, start=2)}
        spelled = [list(word.encode(errors="ignore")) for word in words]
        table = self._tokens([[_SENTENCE_START], [_SENTENCE_END], *spelled])
        tokens = [table[[0, *(rows[word] for word in sentence), 1]] for sentence in sentences]
        forward = self._stack(self.directions[0][:depth], tokens)
        backward = self._stack(self.directions[1][:depth], [each.flip(0) for each in tokens])
        return [
            torch.cat([ahead, back.flip(1)], dim=2)[:, 1:-1]
            for ahead, back in zip(forward, backward, strict=True)
        ]

    def _stack(self, cells: Sequence[Cell], sentences: list[Tensor]) -> list[Tensor]:
        """Padding comes after each sentence, so it never reaches a word's state."""
        layers = [pad_sequence(sentences)]
        for number, cell in enumerate(cells):
            output = cell(layers[-1])
            layers.append(output + layers[-1] if number and self.skip else output)
        stacked = torch.stack(layers)
        return [stacked[:, : len(each), row] for row, each in enumerate(sentences)]

    def _tokens(self, spellings: Sequence[list[int]]) -> Tensor:
        marked = [[_WORD_START, *codes[: self.characters - 2], _WORD_END] for codes in spellings]
        filled = [codes + [_FILL] * (self.characters - len(codes)) for codes in marked]
        vectors = []
        for ids in torch.split(torch.tensor(filled).to(self.embeddings.device), _TOKENS_AT_ONCE):
            letters = self.embeddings[ids].transpose(1, 2)
            peaks = [torch.conv1d(letters, *kernel).amax(dim=2) for kernel in self.filters]
            x = self.activation(torch.cat(peaks, dim=1))
            for highway in self.highways:
                x = highway(x)
            vectors.append(_apply(self.projection, x))
        return torch.cat(vectors)


def _apply(linear: Linear, x: Tensor) -> Tensor:
    return x @ linear[0] + linear[1]


def _clip(x: Tensor, limit: float | None) -> Tensor:
    return x.clamp(-limit, limit) if limit else x
