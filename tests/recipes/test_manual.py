"""The examples in docs/python.md, run as they are printed."""

import re
import shutil
from pathlib import Path

import datasets
import pandas
import pyarrow
import pytest

import nonliteral

ROOT = Path(__file__).parents[2]


@pytest.fixture
def example(tmp_path, monkeypatch):
    """Run the example under a heading, and return its variables."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")

    def run(heading):
        variables = {}
        exec(re.search(rf"(?s)\n## {heading}\n.*?```python\n(.*?)```", manual)[1], variables)
        return variables

    return run


def test_files(example):
    found = example("Files")
    assert found["documents"][0].doc == "1-reply.txt"
    assert [d.metaphors for d in found["corrected"]] == [d.metaphors for d in found["documents"]]


def test_pandas(example):
    found = example("pandas")
    assert found["posts"]["metaphors"].tolist()[:2] == [["soar"], []]
    in_idioms = found["words"].dropna(subset="idiom")
    assert in_idioms["word"].tolist() == ["broke", "the", "ice"]
    assert set(in_idioms["document"]) == {"3"}


def test_datasets_even_if_the_first_batch_has_no_idiom(example):
    found = example("Hugging Face datasets")
    one_by_one = found["posts"].map(
        found["add_labels"], batched=True, batch_size=1, features=found["features"]
    )
    use = {"text": "broke the ice", "start": 9, "end": 22}
    use |= {"idiom": "break the ice", "figurative": True}
    assert list(one_by_one["idioms"]) == list(found["tagged"]["idioms"]) == [[], [], [use]]


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
def test_pandas_missing_values_give_empty_documents(dtype):
    column = pandas.Series(["Yes.", None], dtype=dtype, index=["columns", "b"])
    assert [each.text for each in nonliteral.load().pipe(column)] == ["Yes.", ""]


@pytest.mark.parametrize("make", [pandas.DataFrame, pyarrow.table, datasets.Dataset.from_dict])
def test_a_whole_table_is_refused(make):
    with pytest.raises(TypeError, match="Pass its column of texts"):
        nonliteral.load().pipe(make({"text": ["Hopes faded."]}))
