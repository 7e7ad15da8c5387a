"""The files that commit 520554d wrote for released_exports/texts, which must always open."""

import csv
import json
from pathlib import Path

import conllu
import openpyxl
import pytest

import nonliteral

HERE = Path(__file__).parent
RELEASED = HERE / "released_exports"


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def sheet_rows(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.iter_rows(values_only=True)]


def treebank(path):
    sentences = conllu.parse(path.read_text(encoding="utf-8"))
    return [{"comments": each.metadata, "words": list(each)} for each in sentences]


def only_as_much(new, old):
    """Leave out the keys and the last columns that a later release may add."""
    if isinstance(old, dict):
        return {key: only_as_much(new[key], old[key]) for key in old}
    if isinstance(old, list) and old and isinstance(old[0], list):
        return [row[: len(old[0])] for row in new]
    if isinstance(old, list):
        return [only_as_much(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.mark.parametrize(
    ("suffix", "parse"),
    [
        ("jsonl", json_lines),
        ("csv", csv_rows),
        ("xlsx", sheet_rows),
        ("conllu", treebank),
        ("txt", lambda path: path.read_text(encoding="utf-8")),
    ],
)
def test_the_same_labels_are_written_as_they_were(tmp_path, suffix, parse):
    nonliteral.write(nonliteral.read(RELEASED / "tagged.jsonl"), tmp_path / f"out.{suffix}")
    expected = parse(RELEASED / f"tagged.{suffix}")
    assert only_as_much(parse(tmp_path / f"out.{suffix}"), expected) == expected


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "conllu"])
def test_each_opens_whole(tmp_path, suffix):
    nonliteral.write(nonliteral.read(RELEASED / f"tagged.{suffix}"), tmp_path / "out.jsonl")
    # Only JSON Lines has a record for a document without words.
    expected = [
        r for r in json_lines(RELEASED / "tagged.jsonl") if r["tokens"] or suffix == "jsonl"
    ]
    assert only_as_much(json_lines(tmp_path / "out.jsonl"), expected) == expected


@pytest.mark.parametrize(
    ("path", "key"),
    [
        (
            RELEASED / "tagged.jsonl",
            "c99bb75da40ddb9883848b4a66ae396a963c639cfd886c28c07791ab5361d34c",
        ),
        (
            HERE / "corrections_format_1.jsonl",
            "9c3178cfdca4988b87cd9a87545278030ed9a834ab22c1478f479ad9cad5b70d",
        ),
    ],
)
def test_a_report_keeps_its_key_in_the_browsers_storage(tmp_path, path, key):
    nonliteral.write(nonliteral.read(path), tmp_path / "out.html")
    assert f'"fingerprint":"{key}"' in (tmp_path / "out.html").read_text(encoding="utf-8")
