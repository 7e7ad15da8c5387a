import shutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def before(tmp_path):
    shutil.copytree(TESTS / "seq_metaphor/format_1", tmp_path / "mine")
    shutil.copytree(TESTS / "nonliteral/fusion_format_1", tmp_path / "fused")
    shutil.copy(TESTS.parent / "examples/uses.csv", tmp_path)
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


def test_a_full_disk_leaves_the_earlier_model(run, tmp_path, before, fill_disk):
    fill_disk()
    result = run("train", "uses.csv", "--kind", "fusion", "--from", "mine", "-o", "fused")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert contents(tmp_path) == before
