"""Records as Parquet: a row for each, with the same keys, under one schema for every shard."""

import json
import re

import pyarrow as pa
import pyarrow.parquet as pq

_SPAN = [("start", pa.int64()), ("end", pa.int64())]
_TEXT, _SCORE = ("text", pa.string()), ("score", pa.float64())
_TOKEN = pa.struct(
    [_TEXT, *_SPAN, ("lemma", pa.string()), ("pos", pa.string()), ("metaphor", pa.bool_()), _SCORE]
)
_IDIOM = pa.struct(
    [
        ("idiom", pa.string()),
        _TEXT,
        *_SPAN,
        ("figurative", pa.bool_()),
        _SCORE,
        ("gloss", pa.string()),
    ]
)
_SCHEMA = pa.schema(
    [
        ("source", pa.string()),
        ("doc", pa.string()),
        ("sentence", pa.int64()),
        *_SPAN,
        _TEXT,
        ("tokens", pa.list_(_TOKEN)),
        ("idioms", pa.list_(_IDIOM)),
        ("columns", pa.map_(pa.string(), pa.string())),
        ("start_time", pa.float64()),
        ("end_time", pa.float64()),
    ]
)
# Parquet's strings are UTF-8, which has no lone surrogates. The writer escapes only those that are.
_SURROGATE = re.compile(rb"(\\\\)|\\ud[89a-f][0-9a-f]{2}")


def from_lines(lines: bytes) -> bytes:
    """Turn JSON Lines into a Parquet file."""
    lines = _SURROGATE.sub(lambda match: match[1] or rb"\ufffd", lines)
    table = pa.Table.from_pylist(list(map(json.loads, lines.splitlines())), _SCHEMA)
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd")
    return bytes(sink.getvalue())


def to_lines(contents: bytes) -> list[bytes]:
    """Turn a Parquet file back into records."""
    lines = []
    for row in pq.ParquetFile(pa.BufferReader(contents)).read(use_threads=False).to_pylist():
        row["columns"] = row["columns"] and dict(row["columns"])
        record = {key: value for key, value in row.items() if value is not None}
        lines.append(json.dumps(record, ensure_ascii=False).encode() + b"\n")
    return lines
