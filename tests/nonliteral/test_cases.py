"""Kinds of text that break similar tools. The expected labels are model-labelled."""

import json
import unicodedata
from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_exact_requirements(case, tag, analyzer):
    text = case["text"]
    Path("case.txt").write_bytes(text.encode())
    records = tag("case.txt")

    assert [record["sentence"] for record in records] == list(range(len(records)))
    assert len(records) == case.get("sentences", len(records))
    covered = []
    for record in records:
        for piece in [record, *record["tokens"], *record["idioms"]]:
            assert text[piece["start"] : piece["end"]] == piece["text"]
            assert record["start"] <= piece["start"] <= piece["end"] <= record["end"]
        covered += [i for token in record["tokens"] for i in range(token["start"], token["end"])]
    visible = [i for i, c in enumerate(text) if not c.isspace() and unicodedata.category(c) != "Cf"]
    assert covered == sorted(set(covered))
    assert set(visible) <= set(covered)

    found = {use["idiom"] for record in records for use in record["idioms"]}
    assert found >= set(case.get("idioms", ()))
    assert found.isdisjoint(case.get("absent", ()))
    if "same_labels_as" in case:
        labels = [token["metaphor"] for record in records for token in record["tokens"]]
        assert labels == [token.metaphor for token in analyzer(case["same_labels_as"]).tokens]


def test_at_most_two_judged_cases_are_wrong(analyzer):
    wrong = []
    for case, document in zip(CASES, analyzer.pipe(c["text"] for c in CASES), strict=True):
        expected = case.get("idioms", {}) | dict.fromkeys(case.get("metaphors", ()), True)
        expected |= dict.fromkeys(case.get("literals", ()), False)
        judged = {token.text: token.metaphor for token in document.tokens}
        judged |= {use.idiom: use.figurative for use in document.idioms}
        if any(judged[name] != label for name, label in expected.items()):
            wrong.append(case["name"])
    assert len(wrong) <= 2, wrong
