"""The report of a corpus folder, against hand counts and the ordinary report of its records."""

import hashlib
import json
from itertools import groupby
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "nonliteral/corpus_format_1/tagged"


@pytest.fixture
def corpus(run, labelled):
    """Write records as docs/corpus.md describes, one to a shard, so that documents span shards."""

    def write(records=None, **changes):
        Path("tagged").mkdir()
        shards = []
        for source, group in groupby(records or labelled(), key=lambda record: record["source"]):
            own = list(group)
            for first, record in enumerate(own):
                name, contents = f"part-{len(shards) + 1:06}.jsonl", f"{json.dumps(record)}\n"
                Path("tagged", name).write_bytes(contents.encode())
                piece = {"source": source, "first": first, "records": 1, "words": 1}
                piece |= {"characters": 1, "is_last": first + 1 == len(own)}
                digest = hashlib.sha256(contents.encode()).hexdigest()
                shard = {"name": name, "sha256": digest, "size": len(contents)}
                shards.append(shard | {"pieces": [piece]})
        manifest = json.loads((STORED / "manifest.json").read_bytes()) | {"shards": shards}
        Path("tagged/manifest.json").write_text(json.dumps(manifest | changes))
        return "tagged"

    return write


def test_the_summary_counts_as_the_ordinary_report_does(show, corpus, table):
    page = show()
    page.get_by_role("tab", name="Density").click()
    expected = {"density-by-group": table("density-by-group")}
    page.get_by_role("tab", name="Frequencies").click()
    expected |= {c: table(c) for c in ("commonest-metaphors", "commonest-idioms", "keyness")}

    show(corpus())
    found = {card: table(card) for card in expected}
    for card, rows in expected.items():
        assert sorted(found[card], key=str) == sorted(rows, key=str)
    groups = [(row["folder"], row["Words"], row["Metaphors"]) for row in found["density-by-group"]]
    assert groups == [("left", "13", "4"), ("right", "9", "1")]
    assert "3 documents (22 words)" in page.text_content("#methods-paragraph")


def test_a_click_on_an_idiom_shows_its_figurative_uses(show, corpus, table):
    show(corpus()).locator("#commonest-idioms .link").click()
    assert [list(row.values()) for row in table("examples")] == [
        ["Her joke ", "broke the ice", ".", "talks/left/a.txt"]
    ]


def test_rows_are_grouped_by_a_column_and_its_markup_stays_text(show, run, corpus, labelled, table):
    parties = ["</script><b>Red", "Blue", "Blue", ""]
    [row] = labelled({"posts.csv": ["Prices soared/VERB/0.9/soar ."]})
    folder = corpus([row | {"columns": {"Party": party}} for party in parties])
    show(folder, "--group-by", "party")
    sizes = {row["Party"]: row["Documents"] for row in table("density-by-group")}
    assert sizes == {parties[0]: "1", "Blue": "2", "(none)": "1"}
    result = run("report", folder, "-o", "other.html", "--group-by", "side", status=2)
    assert 'no column "side"' in result.stderr


def test_the_page_says_what_is_missing_from_the_corpus(show, corpus):
    folder = corpus(complete=False, failed={"gone.txt": "gone.txt does not exist."})
    Path(folder, "part-000005.jsonl").unlink()
    page = show(folder)
    assert "has not finished" in page.text_content("#gaps")
    assert "could not be tagged: 1" in page.text_content("#gaps")
    assert "3 documents (18 words)" in page.text_content("#methods-paragraph")


def test_an_altered_shard_is_named_and_the_earlier_report_stays(run, corpus):
    command = ("report", corpus(), "-o", "tagged/report.html")
    run(*command)
    earlier = Path("tagged/report.html").read_bytes()
    Path("tagged/part-000002.jsonl").write_text("{}\n")
    assert "part-000002.jsonl is cut short or altered" in run(*command, status=1).stderr
    assert Path("tagged/report.html").read_bytes() == earlier


def test_a_corpus_folder_is_reported_alone(run, corpus):
    assert "Name it alone" in run("report", corpus(), "a.txt", "-o", "a.html", status=2).stderr
