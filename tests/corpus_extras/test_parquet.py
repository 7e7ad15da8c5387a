"""``--format parquet``, read back with pyarrow as a user would."""

import json
import shutil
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


def test_a_folder_in_format_1_is_resumed_under_its_own_schema(corpus, run):
    stored = Path(__file__).parents[1] / "nonliteral/corpus_format_1"
    shutil.rmtree("texts")
    shutil.copytree(stored / "texts", "texts")
    shutil.copytree(stored / "parquet", "out")
    before = [row["text"] for row in rows()]
    Path("texts/d.txt").write_text("Birds sang.")
    model = ("--model", str(stored.parent / "fusion_format_1/encoder"))
    assert "Tagged 2 words" in run("corpus", "texts", *model, *PARQUET)
    assert [row["text"] for row in rows()] == [*before, "Birds sang."]
    schema = pq.read_schema(stored / "parquet/part-000001.parquet")
    assert all(pq.read_schema(path) == schema for path in Path("out").glob("*.parquet"))
