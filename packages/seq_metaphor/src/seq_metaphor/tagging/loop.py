"""The training loop, with early stopping."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from figcorpus import InputError
from figcorpus.metrics import Confusion
from seq_metaphor.tagging.batches import Corpus
from seq_metaphor.tagging.checkpoints import Progress, load_checkpoint, save_checkpoint
from seq_metaphor.tagging.recipes import Recipe
from seq_metaphor.tagging.rows import UNLABELLED
from seq_metaphor.tagging.steps import GraphStepper, Stepper, probabilities


@dataclass(frozen=True, kw_only=True)
class Run:
    """All that one network's training depends on, but for the data."""

    recipe: Recipe
    patience: int | None
    seed: int
    cuda_graphs: bool
    checkpoint: Path | None
    verbose: bool | None


def train(
    network: nn.Module, corpus: Corpus, validation: Corpus | None, run: Run
) -> list[dict[str, float]]:
    """Train, leave the network at its best epoch, and return a record for each epoch."""
    graphs = run.cuda_graphs and run.recipe.fast and corpus.device.type == "cuda"
    step = (GraphStepper if graphs else Stepper)(network, corpus, run.recipe)
    progress = Progress()
    if run.checkpoint:
        progress = load_checkpoint(run.checkpoint, network, step.optimiser)
    history = progress.history
    while len(history) < run.recipe.epochs and not _has_stalled(history, run.patience):
        hidden = None if run.verbose is None else not run.verbose
        with tqdm(desc=f"Epoch {len(history) + 1}/{run.recipe.epochs}", disable=hidden) as bar:
            network.train()
            record = _epoch(step, corpus, run, len(history), bar)
            if validation is not None:
                record["f1"] = _f1(network, validation)
            history.append(record)
            bar.set_postfix({name: record[name] for name in ("loss", "f1") if name in record})
        if validation is not None and _best_epoch(history) == len(history):
            progress.best = {name: each.clone() for name, each in network.state_dict().items()}
        if run.checkpoint:
            save_checkpoint(run.checkpoint, network, step.optimiser, progress)
    if progress.best:
        network.load_state_dict(progress.best)
    network.zero_grad()
    return history


def _epoch(
    step: Stepper, corpus: Corpus, run: Run, epoch: int, bar: "tqdm[NoReturn]"
) -> dict[str, float]:
    # An epoch's chance depends on its number alone, so a resumed run equals an unbroken one.
    random = np.random.default_rng([run.seed, epoch])
    torch.manual_seed(int(random.integers(2**63)))
    started = time.perf_counter()
    batches = corpus.training_batches(run.recipe, random, few_shapes=isinstance(step, GraphStepper))
    bar.reset(len(batches))
    total = torch.zeros((), device=corpus.device)
    for number, places in enumerate(batches, start=epoch * len(batches)):
        total += step(places, run.recipe.rate_share(number, steps_an_epoch=len(batches)))
        bar.update()
    if not np.isfinite(loss := total.item() / len(batches)):
        raise InputError(
            f"Training diverged in epoch {epoch + 1}. Use the fast recipe, or a lower rate."
        )
    return {"loss": loss, "seconds": time.perf_counter() - started}


def _f1(network: nn.Module, corpus: Corpus) -> float:
    labels = corpus.word_labels()
    known = labels != UNLABELLED
    predicted = probabilities(network, corpus)[known] >= 0.5
    return Confusion.of(zip((labels[known] == 1).tolist(), predicted.tolist(), strict=True)).f1


def _best_epoch(history: list[dict[str, float]]) -> int:
    """Of equals the last is best, so that training goes on while F1 is still 0."""
    return max((record.get("f1", 0), epoch) for epoch, record in enumerate(history, start=1))[1]


def _has_stalled(history: list[dict[str, float]], patience: int | None) -> bool:
    return bool(history and patience and len(history) - _best_epoch(history) >= patience)
