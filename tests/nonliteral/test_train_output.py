import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
USES = """text,label
The ship [broke the ice] in the harbour.,literal
A tug [broke the ice] on the river.,literal
Her joke [broke the ice] at the party.,figurative
The host [broke the ice] with the guests.,figurative
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def before(tmp_path):
    shutil.copytree(TESTS / "seq_metaphor/format_1", tmp_path / "mine")
    shutil.copytree(TESTS / "nonliteral/fusion_format_1", tmp_path / "fused")
    (tmp_path / "uses.csv").write_text(USES)
    return contents(tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        "-o uses.csv",
        "--from mine -o ./fused/../mine",
        "--teacher mine -o mine",
        "--from fused/encoder -o fused",
        "--kind fusion --from mine -o mine",
        "--kind geb --abstractness mine/tokenizer.json -o mine",
    ],
)
def test_an_output_that_is_also_an_input_is_refused(run, tmp_path, before, arguments):
    result = run("train", "uses.csv", *arguments.split())
    assert (result.exit_code, "also an input" in result.stderr) == (2, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", ["fusion", "geb"])
def test_the_model_that_is_built_on_by_default_is_an_input(
    run, tmp_path, before, monkeypatch, kind
):
    monkeypatch.setattr("nonliteral.models.model_folder", {"small": tmp_path / "mine"}.get)
    result = run("train", "uses.csv", "--kind", kind, "-o", "mine")
    assert (result.exit_code, "mine is also an input" in result.stderr) == (2, True)


@pytest.mark.parametrize("output", ["loop", "x" * 300, "uses.csv/model"], ids=lambda name: name[:9])
def test_an_output_that_cannot_be_made_is_explained(run, tmp_path, before, output):
    (tmp_path / "loop").symlink_to("loop")
    result = run("train", "uses.csv", "--kind", "fusion", "--from", "mine", "-o", output)
    assert (result.exit_code, f"{output} cannot be written" in result.stderr) == (1, True)
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_the_earlier_model(run, tmp_path, before, fill_disk):
    fill_disk()
    result = run("train", "uses.csv", "--kind", "fusion", "--from", "mine", "-o", "fused")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kind", ["encoder", "geb"])
def test_training_without_torch_names_the_extra(tmp_path, kind):
    # Hiding torch itself this way would break scipy, which looks for it in sys.modules.
    hide = "import sys; sys.modules['transformers'] = None"
    program = f"{hide}; from nonliteral.cli import app; app()"
    command = [sys.executable, "-c", program, "train", "vua", "--kind", kind, "-o", "mine"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "[torch]" in result.stderr) == (2, True), result.stderr
