"""`large` fetches its encoder from the Hugging Face hub, once."""

import json

import pytest

import nonliteral

TEXT = (
    "Inflation is eating our savings. The goat is eating our roses. "
    "The minister finally spilled the beans about the merger. "
    "The cook tripped and spilled the beans over the kitchen floor."
)


@pytest.fixture(scope="module")
def large():
    return nonliteral.load("large", device="cpu")


def test_context_decides(large):
    document = large(TEXT)
    assert [token.metaphor for token in document.tokens if token.text == "eating"] == [True, False]
    assert [use.figurative for use in document.idioms] == [True, False]


def test_neighbours_change_no_score(large):
    together = large(TEXT).sentences
    for sentence in together:
        alone = [token.score for token in large(sentence.text).tokens]
        assert alone == pytest.approx([token.score for token in sentence.tokens], abs=1e-3)


def test_it_runs_offline_afterwards(large, spawn):
    arguments = ("-m", "nonliteral", "tag", "--model", "large", "--format", "jsonl", "--text", TEXT)
    output, errors = spawn(*arguments, HF_HUB_OFFLINE="1").communicate()
    assert errors == b""
    scores = [
        token["score"] for line in output.splitlines() for token in json.loads(line)["tokens"]
    ]
    assert scores == pytest.approx([token.score for token in large(TEXT).tokens], abs=1e-3)


def test_a_first_run_with_no_connection_says_what_to_do(spawn, tmp_path):
    arguments = ("-m", "nonliteral", "tag", "--model", "large", "--text", TEXT)
    process = spawn(*arguments, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    errors = process.communicate()[1].decode()
    assert process.returncode == 2
    assert "Check the connection" in errors
    assert "Traceback" not in errors
