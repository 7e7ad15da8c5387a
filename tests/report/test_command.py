"""``nonliteral report`` and ``tag --format html``: inputs, groups and mistakes."""

import json
from pathlib import Path

import pytest

POSTS = "id,Party,year,text\n" + "".join(
    f"p{number},{party},{2020 + number // 2},Prices soared again in the shops this week.\n"
    for number, party in enumerate(["Red", "Blue", "Red", ""])
)


def groups(page):
    page.get_by_role("tab", name="Density").click()
    return page.locator("#density-by-group td:first-child").all_text_contents()


@pytest.fixture
def talks(run):
    for name in ("talks/old/1.txt", "talks/old/deep/1.txt", "talks/new/1.txt", "talks/intro.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("Her joke broke the ice.")


@pytest.mark.usefixtures("talks")
def test_a_folder_is_tagged_as_tag_would_and_grouped_by_sub_folder(show, run, corrections):
    page = show("talks")
    tagged = map(json.loads, run("tag", "talks", "--format", "jsonl").stdout.splitlines())
    assert corrections() == [r | {"corrections_version": 1, "checked": False} for r in tagged]
    assert page.text_content("h1") == "talks"
    assert groups(page) == ["new", "old", "talks"]


@pytest.mark.usefixtures("talks")
def test_tag_writes_the_same_page(run):
    run("report", "talks", "-o", "report.html")
    run("tag", "talks", "-o", "tag.html")
    assert Path("tag.html").read_bytes() == Path("report.html").read_bytes()


def test_files_from_far_apart_are_grouped_by_their_own_folders(show, labelled):
    names = ["/texts/old/red/1.txt", "/texts/old/red/2.txt", "../blue/1.txt", "green\\1.txt"]
    assert groups(show(labelled({name: ["Yes ."] for name in names}))) == ["blue", "green", "red"]


def test_a_table_is_grouped_by_a_column_and_regrouped_in_the_page(show):
    Path("posts.csv").write_text(POSTS)
    page = show("posts.csv", "--group-by", "party")
    assert groups(page) == ["(none)", "Blue", "Red"]
    page.get_by_label("Group by").select_option(label="year")
    assert groups(page) == ["2020", "2021"]


def test_an_unknown_column_lists_the_others_and_keeps_the_earlier_report(run):
    Path("posts.csv").write_text(POSTS)
    Path("report.html").write_text("earlier")
    result = run("report", "posts.csv", "-o", "report.html", "--group-by", "side", status=2)
    assert 'posts.csv has no column "side"' in result.stderr
    assert "Party, year" in result.stderr
    assert Path("report.html").read_text() == "earlier"


@pytest.mark.usefixtures("talks")
def test_a_column_may_first_appear_in_a_later_kind_of_file(run, page, tmp_path):
    Path("posts.csv").write_text(POSTS)
    command = ("report", "talks", "posts.csv", "-o", "report.html", "--group-by")
    assert 'no column "side"' in run(*command, "side").stderr
    assert "no column" not in run(*command, "year").stderr
    page.goto((tmp_path / "report.html").as_uri())
    assert groups(page) == ["(none)", "2020", "2021"]


@pytest.mark.usefixtures("talks")
def test_a_bad_input_is_named_and_the_rest_is_reported(run):
    assert "gone.txt" in run("report", "gone.txt", "-o", "a.html", status=1).stderr
    assert not Path("a.html").exists()
    assert "gone.txt" in run("report", "gone.txt", "talks", "-o", "a.html", status=1).stderr
    assert "Her joke broke the ice." in Path("a.html").read_text(encoding="utf-8")


def test_an_output_that_would_mislead_or_destroy_is_refused(run):
    Path("a.html").write_text("<p>Prices soared.</p>")
    assert "ends in .html" in run("report", "a.html", "-o", "a.pdf", status=2).stderr
    assert "also an input" in run("report", "a.html", "-o", "a.html", status=2).stderr
