import json
from pathlib import Path

import pytest

from figcorpus.datasets import load_epie, load_vnc
from nonliteral.evaluation.idioms import find_marked
from nonliteral.pipeline import Pipeline


def evaluate(run, *arguments):
    result = run("evaluate", *arguments, "--format", "jsonl")
    assert result.exit_code == 0, result.stderr
    return {row["subset"]: row for row in map(json.loads, result.stdout.splitlines())}


def write_labelled():
    tokens = [
        {"text": word, "metaphor": word == "faded"} for word in ("Their", "hopes", "faded", "fast")
    ]
    records = [{"tokens": tokens}]
    for text, idiom, figurative in [
        ("bite the bullet", "bite the bullet", True),
        ("spill the beans", "spill the beans", False),
        ("kick the bucket", "kick the bucket", True),
        ("zig the zaggers", "not in the inventory", True),
    ]:
        use = {"idiom": idiom, "start": 103, "end": 118, "figurative": figurative}
        records.append({"text": f"We {text}.", "start": 100, "idioms": [use]})
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, records)))


def test_scores_worked_out_by_hand(run):
    write_labelled()
    # At threshold 0 everything is figurative, whatever the model thinks.
    rows = evaluate(run, "mine.jsonl", "--threshold", "0")
    for words in (rows["all words"], rows["all words, from raw text"]):
        assert [words[key] for key in ("words", "precision", "recall")] == [4, 1 / 4, 1]
        assert words["f1"] == pytest.approx(2 / 5)
    idioms = rows["all idioms"]
    assert [idioms[key] for key in ("uses", "found", "accuracy")] == [4, 3 / 4, 2 / 3]
    assert [idioms[key] for key in ("literal_recall", "accuracy_given")] == [0, 3 / 4]


def test_a_measure_with_nothing_to_count_is_null(run):
    Path("mine.jsonl").write_text('{"tokens": [{"text": "cat", "metaphor": false}]}')
    row = evaluate(run, "mine.jsonl", "--threshold", "1")["all words"]
    assert [row[key] for key in ("precision", "recall", "f1", "accuracy")] == [None, None, None, 1]


def test_the_table_shows_percentages(run):
    write_labelled()
    lines = run("evaluate", "mine.jsonl", "--threshold", "0").stdout.splitlines()
    assert lines[0].split() == ["mine.jsonl", "words", "precision", "recall", "F1", "accuracy"]
    assert lines[1].split() == ["all", "words", "4", "25.0", "100.0", "40.0", "25.0"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("not json", "not valid JSON"),
        ("[1]", "expected a record"),
        ('{"idioms": null}', "Expected `array`, got `null` - at `$.idioms`"),
        ('{"tokens": [{"text": "a", "metaphor": "no"}]}', '"metaphor" must be true or false'),
        ('{"tokens": ["a"]}', "Expected `object`, got `str` - at `$.tokens[0]`"),
        ('{"text": "ab", "idioms": [{"start": 0, "end": 9}]}', 'a start and end in "idioms"'),
    ],
)
def test_a_bad_line_is_named(run, line, message):
    Path("mine.jsonl").write_text(f"\n{line}\n")
    result = run("evaluate", "mine.jsonl")
    assert result.exit_code == 1
    assert f"mine.jsonl, line 2: {message}" in result.stderr


@pytest.mark.parametrize(("name", "message"), [("vau", "vua, vua-verbs"), ("vua:x", "test, dev")])
def test_a_wrong_name_lists_the_right_ones(run, name, message):
    result = run("evaluate", name)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_missing_data_set_does_not_stop_the_rest(run, monkeypatch, tmp_path):
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path))
    write_labelled()
    result = run("evaluate", "vua", "mine.jsonl")
    assert result.exit_code == 1
    assert "NONLITERAL_DATA" in result.stderr
    assert "all idioms" in result.stdout


def test_small_meets_its_targets_on_vua(corpora, run):
    rows = evaluate(run, "vua:test")
    assert (rows["all words"]["words"], rows["verb targets"]["words"]) == (50_175, 5873)
    assert rows["all words"]["f1"] >= 0.775
    assert rows["verb targets"]["f1"] >= 0.745
    assert rows["all words, from raw text"]["f1"] == pytest.approx(
        rows["all words"]["f1"], abs=0.01
    )
    assert sum(row["words"] for name, row in rows.items() if name.startswith("genre")) == 50_175


def test_small_keeps_its_scores_on_idioms(corpora, run):
    rows = evaluate(run, "semeval:test")
    assert rows["all idioms"]["found"] >= 0.95
    assert rows["all idioms"]["accuracy"] >= 0.86
    apart = rows["in MAGPIE's training rows"]["uses"] + rows["not in them"]["uses"]
    assert rows["all idioms"]["uses"] == apart == 594 + 518 - 2


@pytest.mark.parametrize("load", [load_vnc, load_epie])
def test_small_finds_the_idioms_of_other_corpora(corpora, load):
    finds = find_marked(Pipeline.load("small"), load())
    assert sum(find is not None for find in finds) >= 0.9 * len(finds) > 0
