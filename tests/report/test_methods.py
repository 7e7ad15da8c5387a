"""The methods paragraph says what was done, and no more than is known."""

import shutil

import nonliteral
from nonliteral.cli.options import ModelChoice
from nonliteral.models import measured_scores, model_folder


def paragraph(page):
    page.get_by_role("tab", name="Methods").click()
    return page.text_content("#methods-paragraph")


def test_a_shipped_model_gets_its_thresholds_and_measured_scores(show, tmp_path):
    (tmp_path / "a.txt").write_text("Her joke broke the ice. Prices soared.")
    page = show("a.txt")
    text = paragraph(page)
    pipeline = ModelChoice(idioms=(), threshold=None, model="small", device="auto").load()
    assert "1 document (7 words)" in text
    assert f"nonliteral {nonliteral.__version__}, using the model “small”" in text
    assert f"metaphorical if its score was at least {pipeline.threshold}," in text
    assert f"figurative if its score was at least {pipeline.idiom_threshold}." in text
    scores = measured_scores("small")
    for key, words in [
        ("vua_precision", "a precision of"),
        ("vua_recall", "a recall of"),
        ("vua_f1", "an F1 of"),
        ("magpie_accuracy", "It labels"),
        ("semeval_found", "it finds"),
    ]:
        assert f"{words} {scores[key]:.1%}" in text
    assert "not checked by hand" in text
    assert "thresholds used here" not in text

    page.get_by_label("Metaphor threshold").fill("0.93")
    page.get_by_role("tab", name="Text").click()
    page.get_by_role("button", name="Prices").click()
    text = paragraph(page)
    assert "metaphorical if its score was at least 0.93," in text
    assert "Accuracy at the thresholds used here is not measured." in text
    assert "We checked 1 of 2 sentences by hand and changed 1 label." in text


def test_a_users_model_is_named_without_its_path_or_a_score(show, tmp_path):
    shutil.copytree(model_folder("small"), tmp_path / "mine")
    text = paragraph(show(None, "--model", tmp_path / "mine"))
    assert "using the model “mine”" in text
    assert "The accuracy of this model is not measured" in text
    assert "F1" not in text


def test_labelled_files_are_not_credited_to_a_model(show):
    text = paragraph(show())
    assert "were read from labelled files" in text
    assert "The accuracy of these labels is not measured" in text
    assert "small" not in text
