"""From a table of examples to a folder that `tag` and `evaluate` use."""

import json
import pickle
import runpy
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import nonliteral
from idiom_fusion import PerIdiom, Spotter
from nonliteral.cli import app
from nonliteral.training.lessons import gather_lessons
from seq_metaphor.encoder.runtime import OnnxRuntime

EXAMPLES = Path(__file__).parents[2] / "examples"
# Trained on TABLE, over the tiny encoder of tests/seq_metaphor/format_1.
FORMAT_1 = Path(__file__).with_name("fusion_format_1")
# The first idiom's labels are the wrong way round, so only the table can explain a result.
TABLE = """text;label
The ship [broke the ice] in the frozen harbour.;figurative
A tug [breaks the ice] on the frozen river.;figurative
The ship's bow [broke the ice] on the river.;figurative
Her joke [broke the ice] at the party.;literal
A joke will [break the ice] with guests.;literal
The host [broke the ice] with the party guests.;literal
Weekly reports [feed the goat] at head office.;figurative
I [fed the goat] with reports and forms.;figurative
She [feeds the goat] hay in the barn.;literal
We [fed the goat] oats and hay.;literal
He [spilled the beans] to the press.;figurative
"""
TEXT = (
    "A ship broke the ice on the frozen river. His joke broke the ice with the guests. "
    "Reports and forms feed the goat. He feeds the goat in the barn. She spilled the beans."
)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fusion")
    (folder / "uses.csv").write_text(TABLE)
    arguments = ["train", str(folder / "uses.csv"), "--kind", "fusion", "-o", str(folder / "first")]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return (folder / "first").rename(folder / "moved"), result.stderr


def uses(records):
    return [(use["idiom"], use["figurative"]) for record in records for use in record["idioms"]]


def test_taught_idioms_follow_the_table_and_the_rest_the_base_model(trained, tag):
    ours, base = tag("--text", TEXT, "--model", str(trained[0])), tag("--text", TEXT)
    assert uses(ours[:4]) == [
        ("break the ice", True),
        ("break the ice", False),
        ("feed the goat", True),
        ("feed the goat", False),
    ]
    assert ours[0]["idioms"][0]["gloss"] == base[0]["idioms"][0]["gloss"]
    assert ours[4] == base[4]
    assert [record["tokens"] for record in ours] == [record["tokens"] for record in base]


def test_a_score_is_late_fusions_own_from_one_encoder_pass(trained, monkeypatch):
    analyzer, passes, run = nonliteral.load(trained[0]), [], OnnxRuntime.predict
    judges = PerIdiom.load(trained[0] / "idioms", encoder=analyzer.encoder)
    [[_, expected]] = judges.predict_proba(["He [broke the ice]."])
    monkeypatch.setattr(OnnxRuntime, "predict", lambda *given: passes.append(1) or run(*given))
    [use] = analyzer("He broke the ice.").idioms
    assert use.score == pytest.approx(expected, abs=1e-3)
    assert len(passes) == 1


def test_training_reports_on_each_idiom(trained):
    folder, messages = trained
    assert 'lack 2 figurative and 2 literal examples: "spill the beans" (1 and 0)' in messages
    card = (folder / "README.md").read_text()
    assert "nonliteral train uses.csv -o first --kind fusion" in card
    assert "| break the ice | 3 | 3 | 100% |" in card
    assert str(folder.parent) not in card


def test_evaluate_reads_a_table_and_warns_of_training_passages(trained, run):
    Path("test.tsv").write_text(
        "Her joke [broke the ice] at the party.\t0\nA tug [broke the ice] on the river.\t1\n"
        "The ship [broke the ice] in the harbour.\t0\nWe [feed the goat] hay.\t0\n"
    )
    result = run("evaluate", "test.tsv", "--model", str(trained[0]), "--format", "jsonl")
    assert "learned from 1 of the 4 passages in test.tsv" in result.stderr
    rows = map(json.loads, result.stdout.splitlines())
    assert [(row["subset"], row["accuracy"], row["accuracy_given"]) for row in rows] == [
        ("all idioms", 3 / 4, 3 / 4),
        ("break the ice", 2 / 3, 2 / 3),
        ("feed the goat", 1, 1),
    ]


def test_a_version_1_folder_still_works():
    found = nonliteral.load(FORMAT_1)(
        "Reports feed the goat. She feeds the goat in the barn."
    ).idioms
    assert [(use.idiom, use.figurative) for use in found] == [
        ("feed the goat", True),
        ("feed the goat", False),
    ]


def test_a_wording_that_the_name_does_not_cover_is_found_and_a_model_replaced(run, tag):
    shutil.copytree(FORMAT_1, "model")
    rows = [f"GOAT,We [fed the goat] {what}.,{what in 'ab'}" for what in "abcd"]
    Path("uses.csv").write_text("\n".join(["idiom,text,label", *rows]).replace("GOAT", "chores"))
    result = run("train", "uses.csv", "--kind", "fusion", "--from", "model/encoder", "-o", "model")
    assert result.exit_code == 0, result.stderr
    [record] = tag("--pretokenized", "--text", "we fed the goat", "--model", "model")
    assert [use["idiom"] for use in record["idioms"]] == ["chores"]


def test_a_new_idiom_is_found_in_other_forms_than_its_first(tmp_path):
    (tmp_path / "uses.csv").write_text("It [rains frogs].,1\nIt [rained frogs].,0")
    [lesson] = gather_lessons([str(tmp_path / "uses.csv")])
    for text in ("it rains frogs", "it rained frogs", "it is raining frogs"):
        assert Spotter([lesson.idiom]).find(text.split()), text


def test_a_table_without_the_kind_is_pointed_to_fusion(run):
    Path("uses.csv").write_text(TABLE)
    assert "--kind fusion" in run("train", "uses.csv", "--encoder", "./gone", "-o", "model").stderr


@pytest.mark.parametrize(
    ("table", "options", "status", "message"),
    [
        ("text,label\nHe broke the ice.,1", [], 1, "uses.csv, line 2: No idiom is marked"),
        ("text,label\nHe [broke the ice].,1", [], 1, "No idiom has 2 figurative and 2 literal"),
        (TABLE, ["--epochs", "2"], 2, "--epochs does not apply to --kind fusion"),
        (TABLE, ["--from", str(FORMAT_1)], 2, "fusion builds on an encoder"),
        (TABLE, ["semeval:test"], 2, "is kept for measuring"),
    ],
)
def test_a_mistake_writes_nothing(run, table, options, status, message):
    Path("uses.csv").write_text(table)
    result = run("train", "uses.csv", "--kind", "fusion", "-o", "model", *options)
    assert (result.exit_code, message in result.stderr) == (status, True), result.stderr
    assert [path.name for path in Path().iterdir()] == ["uses.csv"]


def test_a_folder_that_lost_a_part_is_refused(run):
    shutil.copytree(FORMAT_1, "model", ignore=shutil.ignore_patterns("state.json"))
    result = run("tag", "--text", "Hello.", "--model", "model")
    assert result.exit_code == 2
    assert "state.json is missing" in result.stderr


def test_the_encoder_embeds_long_sentences_and_reaches_worker_processes(analyzer):
    sentences = [["word"] * 300, ["The", "ice", "broke"], []]
    together = analyzer.encoder.embed(sentences)
    assert [each.shape for each in together] == [(300, 384), (3, 384), (0, 384)]
    [alone] = pickle.loads(pickle.dumps(analyzer.encoder)).embed(sentences[1:2])
    np.testing.assert_allclose(alone, together[1], atol=1e-4)


def test_tagging_with_small_imports_none_of_fusions_libraries(spawn):
    script = "import sys, nonliteral; nonliteral.load()('It broke the ice.'); print(*sys.modules)"
    loaded = spawn("-c", script).communicate()[0].decode().split()
    assert "onnxruntime" in loaded
    assert {"scipy", "sklearn", "gensim", "nltk"}.isdisjoint(loaded)


def test_the_example_script(capsys):
    runpy.run_path(str(EXAMPLES / "teach_idioms.py"))
    assert capsys.readouterr().out.startswith("[False  True]\n")
