"""Names that tell documents apart, as for/closing.txt and against/closing.txt need."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

SourceAndDoc = tuple[str, str]


def document_names(*files: Iterable[SourceAndDoc]) -> dict[SourceAndDoc, str]:
    """Name each document. Where one file has a name twice, all get the end of their path too.

    Only the end is used, since two coders seldom keep their copies in the same place.
    """
    paths = [{document: _parts(document[0]) for document in file} for file in files]
    depths: defaultdict[str, int] = defaultdict(int)
    for file in paths:
        namesakes = defaultdict(set)
        for document, parts in file.items():
            namesakes[document[1]].add(parts)
        for doc, each in namesakes.items():
            while len({_end(parts, depths[doc]) for parts in each}) < len(each):
                depths[doc] += 1
    return {
        document: _name(document[1], _end(parts, depths[document[1]]))
        for file in paths
        for document, parts in file.items()
    }


def _parts(source: str) -> tuple[str, ...]:
    return PurePosixPath(source.replace("\\", "/")).parts


def _end(parts: tuple[str, ...], depth: int) -> tuple[str, ...]:
    return parts[-depth:] if depth else ()


def _name(doc: str, end: tuple[str, ...]) -> str:
    if not end:
        return doc
    path = PurePosixPath(*end)
    return str(path) if path.name == doc else f"{path}: {doc}"
