"""From sentences and labels to trained networks."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.utils import check_random_state

from figcorpus import InputError
from figcorpus.atomic import replacing_path
from seq_metaphor.channels.base import digest
from seq_metaphor.devices import torch_device
from seq_metaphor.tagging.base import BaseTagger
from seq_metaphor.tagging.batches import Corpus
from seq_metaphor.tagging.inputs import Inputs
from seq_metaphor.tagging.loop import Run, train
from seq_metaphor.tagging.recipes import Recipe
from seq_metaphor.tagging.rows import Row

Labelled = tuple[Sequence[Row], NDArray[np.int64]]
# With fewer metaphors than this, validation F1 is too noisy for early stopping.
_FEWEST_METAPHORS_TO_STOP_ON = 10
_UNSEEN_BY_A_MEMBER = 0.1


def fit_networks(
    tagger: BaseTagger,
    inputs: Inputs,
    recipe: Recipe,
    training: Labelled,
    validation: Labelled | None,
) -> tuple[list[torch.nn.Module], list[list[dict[str, float]]], list[Path]]:
    """Train each ensemble member, and return the networks, histories and checkpoints."""
    device = torch_device(tagger.device)
    whole = _corpus(tagger, inputs, training, device)
    given = _corpus(tagger, inputs, validation, device) if validation else None
    seed = int(check_random_state(tagger.random_state).randint(2**31))
    name, files = "", []
    if tagger.checkpoint:
        folder = Path(tagger.checkpoint).expanduser()
        name = _run_name(tagger, recipe, [whole, given])
        if tagger.random_state is None:  # A resumed run must use the same random seed.
            files.append(folder / f"{name}.seed")
            seed = _first_seed(files[0], seed)
    shared = Run(
        recipe=recipe,
        patience=tagger.patience,
        seed=seed,
        cuda_graphs=tagger.cuda_graphs,
        checkpoint=None,
        verbose=tagger.verbose,
    )
    runs = [replace(shared, seed=seed + member) for member in range(tagger._members())]
    if tagger.checkpoint:
        runs = [replace(r, checkpoint=folder / f"{name}-{r.seed}.safetensors") for r in runs]
    histories = []
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        torch.manual_seed(seed)
        networks = [tagger._network(inputs.shape, fast=recipe.fast).to(device) for _ in runs]
        tagger._prepare(networks, whole, seed)
        for network, run in zip(networks, runs, strict=True):
            corpus, held_out = _split(whole, 0 if given else tagger.validation_fraction, run.seed)
            if held_out is None and len(runs) > 1:
                corpus, _ = whole.split(_UNSEEN_BY_A_MEMBER, run.seed)
            histories.append(train(network, corpus, given or held_out, run))
    return networks, histories, files + [run.checkpoint for run in runs if run.checkpoint]


def _first_seed(path: Path, seed: int) -> int:
    if not path.exists():
        with replacing_path(path) as temporary:
            temporary.write_text(str(seed))
    return int(path.read_text())


def _corpus(tagger: BaseTagger, inputs: Inputs, data: Labelled, device: torch.device) -> Corpus:
    rows, labels = data
    if not (labels >= 0).any():
        raise InputError("The sentences have no labelled word. Give some with labels of 0 and 1.")
    if cache := tagger._feature_cache():
        sentences = [row.words for row in rows]
        cache.fill(inputs.channels, sentences, device=tagger.device, verbose=tagger.verbose)
    matrices = inputs.matrices(rows, cache=cache, device=tagger.device)
    return Corpus(matrices, [len(row.words) for row in rows], labels, device)


def _split(whole: Corpus, share: float, seed: int) -> tuple[Corpus, Corpus | None]:
    kept, held_out = whole.split(share, seed)
    enough = (held_out.word_labels() == 1).sum() >= _FEWEST_METAPHORS_TO_STOP_ON
    return (kept, held_out) if enough else (whole, None)


def _run_name(tagger: BaseTagger, recipe: Recipe, corpora: Sequence[Corpus | None]) -> str:
    """Hash a run's data and settings, so that only an identical run resumes its checkpoint."""
    data = hashlib.sha256()
    for corpus in filter(None, corpora):
        for array in (corpus.lengths, corpus.word_labels(), *(f.cpu() for f in corpus.features)):
            data.update(np.asarray(array).data)
    settings = (tagger.validation_fraction, tagger.patience)
    return digest(type(tagger).__name__, repr(asdict(recipe)), repr(settings), data.hexdigest())
