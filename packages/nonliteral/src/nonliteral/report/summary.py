"""The report of a corpus folder, which is read one shard at a time."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from figcorpus import InputError
from nonliteral.corpus.manifest import MANIFEST, Manifest, Shard, read_manifest
from nonliteral.corpus.settings import model_checksum
from nonliteral.corpus.shards import read_lines
from nonliteral.extras import require
from nonliteral.models import SHIPPED, model_folder
from nonliteral.records.record import Provenance
from nonliteral.report import page
from nonliteral.report.contents import CELL_RULES, described
from nonliteral.report.summary_counts import Tally, Term
from nonliteral.report.summary_groups import Grouping

_MOST_TERMS = 5000
_BAR = "Counting {percentage:3.0f}% {bar} {remaining} left"


def summary_page(folder: Path, group_by: str | None, warn: Callable[[str], None]) -> str:
    """Return the page that ``docs/report.md`` describes."""
    manifest = read_manifest(folder)
    if manifest.settings.format == "parquet":
        require("parquet", f"{folder} holds Parquet, which")
    # A run that was cut off may have entered a shard that it never wrote.
    shards = [s for s in manifest.in_order() if manifest.complete or (folder / s.name).exists()]
    sources = list(dict.fromkeys(piece.source for shard in shards for piece in shard.pieces))
    if not sources:
        raise InputError(f"{folder} has no shards yet. Run `nonliteral corpus` to fill it.")
    gaps = list(_gaps(manifest))
    for gap in gaps:
        warn(f"{folder}: {gap}")
    grouping = Grouping(group_by, sources)
    tally = _count(folder, shards, grouping)
    groups = [name for name in tally.groups if name is not None]
    about = {
        "version": " and ".join(dict.fromkeys(manifest.releases)),
        "title": grouping.title(),
        "gaps": gaps,
        "model": described(_provenance(manifest)),
        "total": asdict(tally.total),
        "group_by": grouping.name,
        "groups": [{"name": name, **asdict(tally.groups[name])} for name in groups],
        "lemmas": _commonest(tally.lemmas, groups),
        "idioms": _commonest(tally.idioms, groups),
        "lemma_count": len(tally.lemmas),
        "cells": CELL_RULES,
    }
    return page.summary(about)


def _count(folder: Path, shards: list[Shard], grouping: Grouping) -> Tally:
    tally, document, last = Tally(), None, 0
    for shard in tqdm(shards, bar_format=_BAR, delay=1, leave=False, disable=None):
        lines = iter(read_lines(folder / shard.name, shard))
        for piece in shard.pieces:
            for _ in range(piece.records):
                record = json.loads(next(lines))
                names = piece.source, record["source"], record["doc"]
                if names != document or record["sentence"] <= last:  # Rows may share an id.
                    # An input that was itself an export has other names in its records.
                    tally.begin_document(grouping.group_of(record | {"source": piece.source}))
                document, last = names, record["sentence"]
                tally.add(record)
    tally.end_document()
    grouping.settle(strictly=True)
    return tally


def _gaps(manifest: Manifest) -> Iterator[str]:
    if not manifest.complete:
        yield "The run has not finished, so only a part of the corpus is counted."
    if manifest.failed:
        yield f"Inputs that could not be tagged: {len(manifest.failed):,}. {MANIFEST} lists them."


def _provenance(manifest: Manifest) -> Provenance:
    """Describe the model. A shipped one is known by its checksum, whatever it was called."""
    settings = manifest.settings
    same = (name for name in SHIPPED if model_checksum(model_folder(name)) == settings.model_sha256)
    shipped = next(same, None)
    return Provenance(
        name=shipped or Path(settings.model).name,
        thresholds=manifest.thresholds["applied"],
        default_thresholds=manifest.thresholds["default"],
        is_shipped=bool(shipped),
    )


def _commonest(terms: dict[str, Term], groups: list[str]) -> list[dict[str, Any]]:
    ranked = sorted(terms.items(), key=lambda item: (-item[1].total, item[0]))
    return [
        {
            "name": name,
            "uses": term.total,
            "literal": term.literal,
            "documents": term.documents.total(),
            "gloss": term.gloss,
            "examples": term.examples,
            "groups": {
                index: (term.uses[group], term.documents[group])
                for index, group in enumerate(groups)
                if group in term.uses
            },
        }
        for name, term in ranked[:_MOST_TERMS]
    ]
