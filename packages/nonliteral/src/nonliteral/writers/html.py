"""The report, as a writer. Sentences go straight to the file; only the documents' names stay."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

import nonliteral
from figcorpus import InputError
from figcorpus.streamed import StreamedSentences, StreamedText
from nonliteral.inputs import InputText
from nonliteral.models import measured_scores
from nonliteral.pipeline import Pipeline
from nonliteral.records import Sentence
from nonliteral.report import contents, page
from nonliteral.report.catalogue import Catalogue
from nonliteral.writers.cells import CONVERTED, PLAIN_INTEGER


class HtmlWriter:
    """Writes the page that ``docs/report.md`` describes.

    Args:
        model: The pipeline's model, as the user named it.
        group_by: A column, "folder" or "file". By default sub-folders, if there are any.
        made_by_model: Whether labelled files, too, are known to come from this model.
        warn: Is told if no document turns out to have that column. The page is still written.
    """

    def __init__(
        self,
        file: TextIO,
        *,
        pipeline: Pipeline,
        model: str,
        group_by: str | None = None,
        made_by_model: bool = False,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        self._file = file
        self._model = _described(pipeline, model)
        self._group_by, self._warn = group_by, warn
        self._is_model_used = made_by_model
        self._labelled_documents = 0
        self._current: InputText | None = None
        self._catalogue = Catalogue()
        self._shared: list[dict[str, object]] = []
        self._fingerprint = hashlib.sha256()
        file.write(page.opening())

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        separator = "\n" if self._current is None else ",\n"
        shared, record = contents.packed(document, number, sentence)
        if document is not self._current:
            self._current = document
            self._catalogue.add(document)
            self._shared.append(shared)
            # A document that is read back from a labelled file has sentences, but no text.
            is_fresh = bool(document.text) or isinstance(document, StreamedText | StreamedSentences)
            self._is_model_used |= is_fresh
            self._labelled_documents += bool(sentence.text and not is_fresh)
        self._fingerprint.update(contents.starting_point(record))
        self._file.write(separator + page.embedded([len(self._shared) - 1, record]))

    def close(self) -> None:
        try:
            chosen = self._catalogue.find_grouping(self._group_by) if self._group_by else None
        except InputError as error:
            chosen = None
            self._warn(f"Warning: {error}")
        names, groupings = self._catalogue.names(), self._catalogue.groupings(chosen)
        is_model_used = self._is_model_used or not self._labelled_documents
        about = {
            "version": nonliteral.__version__,
            "title": self._catalogue.title(),
            "fingerprint": self._fingerprint.hexdigest(),
            "model": self._model if is_model_used else None,
            "labelled_documents": self._labelled_documents,
            "documents": [
                {"name": name, "shared": shared}
                for name, shared in zip(names, self._shared, strict=True)
            ],
            "groupings": [{"name": name, "values": values} for name, values in groupings.items()],
            "group_by": chosen or "folder",
            "cells": {"converted": CONVERTED.pattern, "plain_integer": PLAIN_INTEGER.pattern},
        }
        self._file.write(page.closing(about))
        self._file.flush()


def _described(pipeline: Pipeline, name: str) -> dict[str, object]:
    model = pipeline.model
    scores = measured_scores(name)
    return {
        "name": name if scores else Path(name).resolve().name,
        "thresholds": {"word": pipeline.threshold, "idiom": pipeline.idiom_threshold},
        "default_thresholds": {"word": model.threshold, "idiom": model.idiom_threshold},
        "scores": scores,
    }
