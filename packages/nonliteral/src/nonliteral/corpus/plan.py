"""Comparing a folder with a command: which records stay, which move, and which must go."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace

from figcorpus import InputError
from nonliteral.corpus.folder import Folder
from nonliteral.corpus.manifest import Manifest, Piece, Shard
from nonliteral.corpus.names import position_of
from nonliteral.corpus.settings import Settings
from nonliteral.corpus.shards import is_whole
from nonliteral.corpus.sources import Sources
from nonliteral.records.layers import LAYERS
from nonliteral.version import VERSION

# Adding inputs at the same place again and again lengthens names. A shard with a longer name than
# this many numbers is written again.
_LONGEST_POSITION = 4
_CORPUS_LAYERS = [name for name, layer in LAYERS.named() if not layer.is_manual]


def check_fit(folder: Folder, settings: Settings, sources: Sources) -> None:
    """Refuse a command that would mix two kinds of record, or lose a corpus by a slip."""
    held = {piece.source for piece in _pieces(folder.manifest)}
    if not held:
        return
    if unknown := set(folder.manifest.layers) - set(_CORPUS_LAYERS):
        raise InputError(
            f"{folder.path} has layers that this release does not fill, such as {min(unknown)}. "
            "Upgrade nonliteral, or give -o another folder."
        )
    if differences := list(folder.manifest.settings.differences(settings)):
        raise InputError(
            f"{folder.path} was tagged with {'; '.join(differences)}. "
            "Use the same model and options to go on with it, or give -o another folder."
        )
    # A disk that is not mounted looks like a folder that is missing, or empty.
    for name in sources.names:
        if name in sources.failed and any(s.startswith(os.path.join(name, "")) for s in held):
            raise InputError(
                f"{sources.failed[name]} {folder.path} holds records from it. "
                "To delete those, leave it out of the command."
            )
    if not any(source in sources.inputs and source not in sources.failed for source in held):
        raise InputError(
            f"{folder.path} holds the records of other inputs, such as {min(held)}. Name them as "
            "before, from the same working folder, or give -o another folder."
        )


def rearrange(
    folder: Folder, settings: Settings, sources: Sources, warn: Callable[[str], None]
) -> None:
    """Leave only the shards that the finished corpus will have, and save the manifest."""
    manifest = folder.manifest
    live = [source for source in sources.inputs if source not in sources.failed]
    valid = {source for source in live if manifest.inputs.get(source) == sources.inputs[source]}
    held = {piece.source for piece in _pieces(manifest)}
    if gone := held - sources.inputs.keys():
        others = f" and {len(gone) - 1:,} more" if len(gone) > 1 else ""
        warn(f"{min(gone)}{others}: no longer among the inputs, so the records are removed.")
    if not held:
        manifest.releases, manifest.thresholds, manifest.layers = [], {}, list(_CORPUS_LAYERS)
    is_new_release = manifest.releases[-1:] != [VERSION]
    if is_new_release:
        manifest.releases.append(VERSION)

    ranks = {source: rank for rank, source in enumerate(live)}
    spare = [shard for shard in manifest.spare if is_whole(folder.spare_path(shard), shard)]
    if is_new_release:  # It may split sentences differently, so it cannot resume mid-file.
        valid &= _finished([*manifest.shards.values(), *spare])
    reached = (-1, 0)
    for shard in manifest.in_order():
        kept = [piece for piece in shard.pieces if piece.source in valid]
        if len(kept) == len(shard.pieces) and _follows(shard, reached, ranks):
            reached = ranks[kept[-1].source], kept[-1].first
            continue
        del manifest.shards[shard.name]
        if kept and is_whole(folder.path / shard.name, shard):
            folder.displace(shard)
            spare.append(shard)
    # Keep stale entries, without their source, so that later line offsets stay valid.
    manifest.spare = [
        replace(
            shard,
            pieces=tuple(p if p.source in valid else replace(p, source="") for p in shard.pieces),
        )
        for shard in spare
    ]
    manifest.settings, manifest.inputs = settings, sources.inputs
    manifest.failed, manifest.complete = dict(sources.failed), False
    folder.sweep()
    folder.save()


def _follows(shard: Shard, reached: tuple[int, int], ranks: Mapping[str, int]) -> bool:
    """Tell whether a shard comes after the last one kept, and no input belongs within it."""
    places = [ranks[piece.source] for piece in shard.pieces]
    return (
        (places[0], shard.pieces[0].first) > reached
        and places == list(range(places[0], places[0] + len(places)))
        and len(position_of(shard.name)) <= _LONGEST_POSITION
    )


def _finished(shards: list[Shard]) -> set[str]:
    """Return the inputs that have all their records in these shards."""
    pieces = {piece for shard in shards for piece in shard.pieces}
    reached: dict[str, int] = {}
    finished = set()
    for piece in sorted(pieces, key=lambda piece: piece.first):
        if piece.first == reached.get(piece.source, 0):
            reached[piece.source] = piece.first + piece.records
            if piece.is_last:
                finished.add(piece.source)
    return finished


def _pieces(manifest: Manifest) -> list[Piece]:
    shards = [*manifest.shards.values(), *manifest.spare]
    return [piece for shard in shards for piece in shard.pieces if piece.source]
