import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

spacy = pytest.importorskip("spacy")

ROOT = Path(__file__).parents[2]
TEXT = "🔥  Her well-worn joke broke the ice.\nHopes soared."


@pytest.fixture(scope="module")
def nlp():
    for path in ("pyproject.toml", "packages/nonliteral/pyproject.toml"):
        project = tomllib.loads((ROOT / path).read_text(encoding="utf-8"))["project"]
        value = project["entry-points"]["spacy_factories"]["nonliteral"]
        EntryPoint("nonliteral", value, "spacy_factories").load()
    nlp = spacy.blank("en")
    nlp.add_pipe("nonliteral", config={"threshold": 0.0001, "idioms": {"paper walrus": "a fake"}})
    return nlp


def test_spans_and_scores_are_the_analyzers(nlp, analyzer):
    doc, expected = nlp(TEXT), analyzer(TEXT)
    [idiom] = doc.spans["idioms"]
    assert (idiom.text, idiom.label_, idiom._.idiom) == (
        "broke the ice",
        "FIGURATIVE",
        "break the ice",
    )
    assert idiom._.figurative_score == pytest.approx(expected.idioms[0].score, abs=0.001)
    # spaCy makes three tokens of "well-worn".
    assert {"well-worn", "broke", "soared"} <= {span.text for span in doc.spans["metaphors"]}
    assert (doc[-2]._.is_metaphor, doc[-1]._.is_metaphor) == (True, False)
    assert doc[-2]._.metaphor_score == pytest.approx(expected.tokens[-2].score, abs=0.001)


def test_pipe_keeps_order_and_a_saved_pipeline_its_settings(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["It was a paper walrus.", "", "Nothing."])
    assert [[span._.idiom_gloss for span in doc.spans["idioms"]] for doc in docs] == [
        ["a fake"],
        [],
        [],
    ]
