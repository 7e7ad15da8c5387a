"""Runs the commands of docs/tutorial.md in order, with the reader's edits made by rule."""

import csv
import json
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from sklearn.metrics import cohen_kappa_score

from nonliteral.cli import app

ROOT = Path(__file__).parents[2]
CONTENT = {"NOUN", "VERB", "ADJ", "ADV"}
CHECKED_POSTS = {"p01", "p02", "p03"}


def commands():
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"(?s)```sh\n(.*?)```", page)).splitlines()
    return [line.removeprefix("nonliteral ") for line in lines if not line.startswith("pip ")]


def run(command):
    result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert "Warning" not in result.stderr
    return result


def correct_in_excel():
    book = openpyxl.load_workbook("tokens.xlsx")
    header, *rows = book.active.iter_rows()
    for row in rows:
        cells = {heading.value: cell for heading, cell in zip(header, row, strict=True)}
        if cells["pos"].value not in CONTENT:
            cells["metaphor"].value = 0
    book.save("fixed.xlsx")


def correct_in_the_page():
    """Write what the page downloads, which tests/report checks in a browser."""
    lines = run("tag examples/posts.csv --format jsonl").stdout.splitlines()
    with open("corrections.jsonl", "w", encoding="utf-8") as file:
        for record in map(json.loads, lines):
            record |= {"corrections_version": 1, "checked": record["doc"] in CHECKED_POSTS}
            for token in record["tokens"]:
                if token["text"] == "Monday":
                    token |= {"metaphor": True, "corrected": True}
            print(json.dumps(record), file=file)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each command's result, by its first words. The tests run in the reader's folder."""
    edits = {"fixed.xlsx": correct_in_excel, "corrections.jsonl": correct_in_the_page}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("tutorial"))
        shutil.copytree(ROOT / "examples", "examples")
        done = {}
        for command in commands():
            for name in edits.keys() & command.split():
                edits.pop(name)()
            done[command.partition(" -")[0]] = run(command)
        yield done


def embedded(page, name):
    text = Path(page).read_text(encoding="utf-8")
    return json.loads(re.search(rf'(?s)"application/json" id="{name}">(.*?)</script>', text)[1])


def groups(page):
    about = embedded(page, "about")
    return next(each["values"] for each in about["groupings"] if each["name"] == about["group_by"])


def labels(path):
    rows = openpyxl.load_workbook(path).active.iter_rows(min_row=2, values_only=True)
    return [row[7] for row in rows if any(map(str.isalnum, row[4]))]


def test_the_speech_is_marked(results):
    output = results["tag examples/debate/for/1-opening.txt"].stdout
    assert "*soared*" in output
    assert "[bite the bullet] figurative" in output


@pytest.mark.usefixtures("results")
def test_the_reports_compare_the_two_sides():
    assert groups("debate.html") == ["against"] * 3 + ["for"] * 3
    assert groups("posts.html") == groups("final.html") == ["for", "against"] * 15


def test_agreement_with_the_model_is_that_of_the_two_tables(results):
    kappa = cohen_kappa_score(labels("fixed.xlsx"), labels("tokens.xlsx"))
    row = re.search(r"(?m)^all words.*", results["agree fixed.xlsx"].stdout)[0]
    assert kappa < 1
    assert row.split()[6] == f"{kappa:.3f}"


@pytest.mark.usefixtures("results")
def test_two_coders_are_compared_where_both_checked():
    with open("disagreements.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["doc"] for row in rows} <= CHECKED_POSTS
    assert ("Monday", "literal", "metaphor") in [(r["text"], r["a"], r["b"]) for r in rows]


def test_the_new_model_carries_the_scheme_to_other_texts(results):
    def marked(model):
        lines = run(f"tag examples/debate --format jsonl --model {model}").stdout.splitlines()
        tokens = [token for line in lines for token in json.loads(line)["tokens"]]
        kinds = [token["pos"] in CONTENT for token in tokens if token["metaphor"]]
        return kinds.count(True), kinds.count(False)

    (content, function), (new_content, new_function) = marked("small"), marked("mine")
    assert new_function < function
    assert new_function / function < new_content / content
    assert re.search(r"metaphor F1 +[\d.]+ +[\d.]+", results["train fixed.xlsx"].stderr)
    assert "| metaphor F1 |" in Path("mine/README.md").read_text(encoding="utf-8")
    assert embedded("mine.html", "about")["model"]["name"] == "mine"


@pytest.mark.usefixtures("results")
def test_the_final_report_has_what_the_methods_paragraph_needs():
    model = embedded("final.html", "about")["model"]
    assert model["name"] == "small"
    assert 0 < model["scores"]["vua_f1"] < 1
    assert sum("checked" in record for _, record in embedded("final.html", "sentences")) == 6
