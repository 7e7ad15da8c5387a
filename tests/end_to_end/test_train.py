import json
import re
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments):
        command = [sys.executable, "-m", "nonliteral", *map(str, arguments)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return invoke


def test_correcting_small_teaches_it_another_scheme(run, tmp_path):
    (tmp_path / "in.txt").write_text("The farmer sold the cow. A child fed the cow. " * 4)
    records = map(json.loads, run("tag", "in.txt", "--format", "jsonl").stdout.splitlines())
    with (tmp_path / "fixed.jsonl").open("w") as file:
        for record in records:
            for token in record["tokens"]:
                token["metaphor"] = token["text"] == "cow"
            print(json.dumps(record), file=file)

    def f1(*model):
        output = run("evaluate", "fixed.jsonl", "--format", "jsonl", *model).stdout
        return json.loads(output.splitlines()[0])["f1"]

    result = run("train", tmp_path / "fixed.jsonl", "--from", "small", "-o", "mine", "--epochs", 8)
    assert result.returncode == 0, result.stderr
    assert f1() < 0.5
    assert f1("--model", "mine") == 1
    card = (tmp_path / "mine/README.md").read_text()
    assert "nonliteral train fixed.jsonl -o mine --from small --epochs 8" in card
    assert "| `fixed.jsonl` | 8 | Its owner's |" in card
    assert str(tmp_path) not in card


@pytest.fixture
def _a_few_texts(corpora, tmp_path, monkeypatch):
    """Cut VUA down to the texts whose names begin with a1."""
    for path in [*corpora.glob("metaphor/vua18/*.csv"), *corpora.glob("metaphor/vua_sh*/vuamc*")]:
        header, *rows = path.read_bytes().splitlines(keepends=True)
        copy = tmp_path / "data" / path.relative_to(corpora)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(b"".join([header, *(row for row in rows if row.startswith(b"a1"))]))
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path / "data"))


@pytest.mark.usefixtures("_a_few_texts")
def test_training_on_a_corpus_from_an_encoder(run, tiny_encoder, tmp_path):
    result = run("train", "vua", "--encoder", tiny_encoder, "-o", "new/model", "--epochs", 1)
    assert result.returncode == 0, result.stderr
    assert "has no idiom labels" in result.stderr  # So it has the other two heads' labels.
    assert "Epoch 1 of 1; metaphor F1" in result.stderr
    card = (tmp_path / "new/model/README.md").read_text()
    assert "non-commercial" in card
    assert "MAGPIE (Haagsma" not in card
    assert re.search(r"part-of-speech accuracy \| \d+\.\d \|", card)


@pytest.mark.usefixtures("_a_few_texts")
def test_adapters_then_a_student_of_them(run, tiny_encoder, tiny_roberta, tmp_path):
    for arguments in (
        ("vua", "--adapters", "--encoder", tiny_roberta, "-o", "teacher"),
        ("vua", "--teacher", "teacher", "--encoder", tiny_encoder, "-o", "student"),
    ):
        result = run("train", *arguments, "--epochs", 1)
        assert result.returncode == 0, result.stderr
    assert json.loads((tmp_path / "teacher/config.json").read_text())["adapters"]["rank"] == 16
    assert "model-labelled by `teacher`" in (tmp_path / "student/README.md").read_text()
    assert run("tag", "--model", "student", "--text", "Hopes faded.").returncode == 0


def test_a_folder_with_other_files_is_never_replaced(run, tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/README.md").write_text("mine")
    result = run("train", "vua", "-o", "thesis")
    assert result.returncode == 2
    assert "holds more than a model" in result.stderr
    assert (tmp_path / "thesis/README.md").read_text() == "mine"


def test_a_bad_file_leaves_no_folder(run, tmp_path):
    result = run("train", "gone.jsonl", "-o", "model")
    assert result.returncode == 1
    assert "gone.jsonl does not exist" in result.stderr
    assert list(tmp_path.iterdir()) == []
