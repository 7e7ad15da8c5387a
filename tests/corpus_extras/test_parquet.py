"""``--format parquet``, read back with pyarrow as a user would."""

import json
from pathlib import Path

import pyarrow.parquet as pq

PARQUET = ("--format", "parquet", "-o", "out")


def rows():
    table = pq.read_table(sorted(map(str, Path("out").glob("*.parquet"))))
    found = table.to_pylist(maps_as_pydicts="strict")
    return [{key: value for key, value in row.items() if value is not None} for row in found]


def test_the_shards_make_one_table_with_the_records_of_json_lines(corpus, records):
    corpus(*PARQUET)
    corpus("-o", "lines")
    assert rows() == records("lines")
    assert {"columns", "start_time"} <= {key for row in rows() for key in row}
    assert not list(Path("out").glob("*.jsonl"))
    assert "was tagged with --format parquet, not jsonl" in corpus("-o", "out", status=2)


def test_a_changed_input_is_redone_and_its_neighbours_in_the_shard_are_copied(corpus, records):
    corpus(*PARQUET)
    Path("texts/a.txt").write_text("Birds sang.")
    Path("texts/e.srt").unlink()
    assert "Tagged 2 words" in corpus(*PARQUET)
    corpus("-o", "lines")
    assert rows() == records("lines")


def test_the_summary_is_that_of_json_lines(corpus, run):
    corpus(*PARQUET)
    corpus("-o", "lines")
    for folder in ("out", "lines"):
        run("report", folder, "-o", f"{folder}.html")
    assert Path("out.html").read_bytes() == Path("lines.html").read_bytes()


def test_half_a_surrogate_pair_becomes_a_replacement_character(corpus):
    Path("texts/f.jsonl").write_text(json.dumps({"text": "Cut \ud83d off at \\ud83d"}))
    corpus(*PARQUET)
    assert rows()[-1]["text"] == "Cut \ufffd off at \\ud83d"
