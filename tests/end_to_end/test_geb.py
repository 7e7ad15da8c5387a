import json
from unittest.mock import Mock

import pytest
import torch
from click.testing import CliRunner

import nonliteral
from nonliteral.cli import app

TEXT = "The farmer sold the cow. A child fed the cow\u2019s calf. " * 8


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in this process, which has imported torch already."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    (tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    (tmp_path / "g.txt").write_text("cow 1 0\nthe 0 1\n")
    with (tmp_path / "fixed.jsonl").open("w") as file:
        for sentence in nonliteral.load()(TEXT).sentences:
            tokens = [{"text": t.text, "metaphor": t.text == "cow"} for t in sentence.tokens]
            print(json.dumps({"tokens": tokens}), file=file)
    return invoke


def test_a_geb_folder_tags_raw_text_and_is_evaluated(run, corpora, tiny_encoder, tmp_path):
    result = run(
        *("train", "fixed.jsonl", "--kind", "geb", "-o", "geb", "--epochs", 15),
        *("--glove", corpora / "glove/glove.840B.300d.zip", "--bert", f"{tiny_encoder}:1"),
        *("--elmo", corpora / "elmo/options.json", corpora / "elmo/lm_weights.hdf5"),
        *("--abstractness", corpora / "norms/Concreteness_ratings_Brysbaert_et_al_BRM.txt"),
    )
    assert result.exit_code == 0, result.stderr
    config = json.loads((tmp_path / "geb/config.json").read_text())
    assert [(c["class"], c.get("layer")) for c in config["channels"]] == [
        ("Glove", None),
        ("Elmo", 1),
        ("Bert", 1),
    ]
    card = (tmp_path / "geb/README.md").read_text()
    assert "--glove glove.840B.300d.zip --elmo options.json lm_weights.hdf5" in card
    assert "| `fixed.jsonl` | 16 | Its owner's |" in card
    assert str(tiny_encoder.parent) not in card

    text = "A child fed the cow.\n\nHer joke broke the ice."
    output = run("tag", "--text", text, "--model", "geb", "--format", "jsonl").stdout
    first, second = map(json.loads, output.splitlines())
    assert [token["text"] for token in first["tokens"] if token["metaphor"]] == ["cow"]
    assert first["tokens"][-1]["score"] == 0
    assert [use["idiom"] for use in second["idioms"]] == ["break the ice"]
    scores = run("evaluate", "fixed.jsonl", "--model", "geb", "--format", "jsonl").stdout
    assert json.loads(scores.splitlines()[0])["f1"] == 1

    analyzer = nonliteral.load(tmp_path / "geb")
    curly, straight, empty = analyzer.pipe(["The cow\u2019s calf.", "The cow's calf.", ""])
    assert [t.score for t in curly.tokens] == pytest.approx([t.score for t in straight.tokens])
    assert not empty.tokens


def test_a_failed_save_loses_no_epoch_and_training_data_is_not_passed_off(
    run, corpora, monkeypatch
):
    command = ("train", "mohx", "--kind", "geb", "--glove", "g.txt", "-o", "geb", "--epochs", 1)
    with monkeypatch.context() as patch:
        patch.setattr("seq_metaphor.tagging.storage.probe", Mock(side_effect=OSError("disk full")))
        failed = run(*command)
    assert (failed.exit_code, "Warning: Fewer than a fifth" in failed.stderr) == (1, True)
    monkeypatch.setattr("seq_metaphor.tagging.loop._epoch", None)
    assert run(*command).exit_code == 0
    assert "geb was trained on mohx:all" in run("evaluate", "mohx", "--model", "geb").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fixed.jsonl --kind geb --glove gone.txt", "gone.txt does not exist"),
        ("fixed.jsonl --kind geb --glove in.txt", "in.txt, line 1"),
        ("fixed.jsonl --kind geb --glove g.txt --device cuda", "finds no CUDA GPU"),
        ("fixed.jsonl --kind geb --from small", "--from does not apply"),
        ("fixed.jsonl --glove g.txt", "--glove needs --kind geb"),
        ("vua:test --kind geb --glove g.txt", "does not train on vua:test"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    result = run("train", *arguments.split(), "-o", "model")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "model").exists()
