"""The report, as a format. Sentences go straight to the file; only the documents' names stay."""

import hashlib
from typing import TextIO

from figcorpus import InputError
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.record import Provenance, Tagged
from nonliteral.report import contents, page
from nonliteral.report.catalogue import Catalogue
from nonliteral.version import VERSION


class Writer:
    """Writes the page that ``docs/report.md`` describes."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file, self._options = file, options
        self._models: list[Provenance] = [options.provenance] if options.provenance else []
        self._labelled_documents = 0
        self._previous: Tagged | None = None
        self._catalogue = Catalogue()
        self._shared: list[dict[str, object]] = []
        self._fingerprint = hashlib.sha256()
        file.write(page.opening())

    def write(self, record: Tagged) -> None:
        separator = "\n" if self._previous is None else ",\n"
        shared, own = contents.packed(record)
        if not record.continues(self._previous):
            self._catalogue.add(record)
            self._shared.append(shared)
            if record.provenance is None:
                self._labelled_documents += bool(record.sentence.text)
            elif record.provenance not in self._models:
                self._models.append(record.provenance)
        self._previous = record
        self._fingerprint.update(contents.fingerprint_part(own))
        self._file.write(separator + page.embedded([len(self._shared) - 1, own]))

    def close(self) -> None:
        if self._previous is None:
            raise InputError("There are no documents to report on. Give at least one.")
        asked = self._options.group_by
        try:
            chosen = self._catalogue.find_grouping(asked) if asked else None
        except InputError as error:  # The page is still of use without that grouping.
            chosen = None
            self._options.warn(str(error))
        names, groupings = self._catalogue.names(), self._catalogue.groupings(chosen)
        # The page can describe one model. The labels of several are shown as they are.
        is_mixed = len(self._models) > 1
        about = {
            "version": VERSION,
            "title": self._catalogue.title(),
            "fingerprint": self._fingerprint.hexdigest(),
            "model": contents.described(self._models[0]) if len(self._models) == 1 else None,
            "labelled_documents": len(names) if is_mixed else self._labelled_documents,
            "documents": [
                {"name": name, "shared": shared}
                for name, shared in zip(names, self._shared, strict=True)
            ],
            "groupings": [{"name": name, "values": values} for name, values in groupings.items()],
            "group_by": chosen or "folder",
            "cells": contents.CELL_RULES,
            "token_layers": contents.TOKEN_LAYERS,
        }
        self._file.write(page.closing(about))
        self._file.flush()
