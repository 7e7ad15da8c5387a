"""Parquet: a row for each JSON record, with the same keys, under a schema made from the layers."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, TextIO

from figcorpus import InputError
from figcorpus.readers.files import InputFile
from nonliteral.extras import require
from nonliteral.formats.jsonl import as_json, from_dict
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.layers import LAYERS, Token
from nonliteral.records.record import Tagged, as_dict, keys_of
from nonliteral.records.schema import Layer, Layers

require("parquet", "Parquet")

import pyarrow as pa  # noqa: E402
import pyarrow.parquet as pq  # noqa: E402

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_PLACE = {"start": int, "end": int, "text": str}
_GROUP_ROWS = 2000
# An escaped lone surrogate, which UTF-8 cannot hold. Group 1 skips escaped backslashes.
_SURROGATE = re.compile(rb"(\\\\)|\\ud[89a-f][0-9a-f]{2}")


class Writer:
    """Compresses the records a row group at a time, and writes the file at the end."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file, self._sink = file, pa.BufferOutputStream()
        self._writer = pq.ParquetWriter(self._sink, schema_of(LAYERS), compression="zstd")
        self._lines: list[str] = []

    def write(self, record: Tagged) -> None:
        if len(self._lines) == _GROUP_ROWS:
            self._write_group()
        self._lines.append(as_json(as_dict(record)))

    def close(self) -> None:
        self._write_group()
        self._writer.close()
        self._file.buffer.write(self._sink.getvalue())
        self._file.buffer.flush()

    def _write_group(self) -> None:
        self._writer.write_table(_table("\n".join(self._lines).encode(), LAYERS))
        self._lines = []


def schema_of(layers: Layers) -> pa.Schema:
    """Return the schema, which does not depend on what the records hold."""

    def typed(kinds: dict[str, type], keys: Iterable[str]) -> list[tuple[str, pa.DataType]]:
        return [(key, _TYPES[kinds[key]]) for key in keys]

    def list_of(kind: type, fields: tuple[Layer, ...]) -> pa.DataType:
        kinds = _PLACE | {layer.key: layer.type for layer in fields}
        return pa.list_(pa.struct(typed(kinds, keys_of(kind, fields))))

    top = {"source": str, "doc": str, "sentence": int} | _PLACE
    return pa.schema(
        [
            *typed(top, top),
            ("tokens", list_of(Token, layers.tokens)),
            *((kind.key, list_of(kind.type, kind.fields)) for kind in layers.spans),
            ("columns", pa.map_(pa.string(), pa.string())),
            *((layer.key, _TYPES[layer.type]) for layer in layers.notes),
        ]
    )


def from_lines(lines: bytes, layers: Layers) -> bytes:
    """Turn JSON Lines into a Parquet file."""
    sink = pa.BufferOutputStream()
    pq.write_table(_table(lines, layers), sink, compression="zstd")
    return bytes(sink.getvalue())


def to_lines(contents: bytes) -> list[bytes]:
    """Turn a Parquet file back into JSON Lines."""
    return [as_json(row).encode() + b"\n" for row in _rows(pa.BufferReader(contents))]


def is_labelled(file: InputFile) -> bool:
    """Parquet is read only as labels, so `read` explains what is wrong with any other file."""
    return True


def read(file: InputFile) -> Iterator[Tagged]:
    """Yield each row's record."""
    try:
        for number, row in enumerate(_rows(file.stream), start=1):
            if "idioms" not in row:
                raise InputError(f"{file.name} holds no labels. To tag its texts, save it as .csv.")
            yield from_dict(row, file.source, f"{file.name}, row {number}")
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file.name} is not a whole Parquet file. Write it again.") from error


def _table(lines: bytes, layers: Layers) -> pa.Table:
    lines = _SURROGATE.sub(lambda match: match[1] or rb"\ufffd", lines)
    return pa.Table.from_pylist(list(map(json.loads, lines.splitlines())), schema_of(layers))


def _rows(stream: BinaryIO) -> Iterator[dict[str, Any]]:
    for batch in pq.ParquetFile(stream).iter_batches(_GROUP_ROWS, use_threads=False):
        for row in batch.to_pylist(maps_as_pydicts="lossy"):
            yield {key: value for key, value in row.items() if value is not None}
