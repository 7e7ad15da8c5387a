"""Corrections: making them, keeping them, and handing them on."""

import json
from pathlib import Path

import pytest

from nonliteral.records.layers import LAYERS

STORED = "JSON.parse(localStorage.getItem(localStorage.key(0)))"


def word(page, text, within="#passage"):
    return page.locator(within).get_by_role("button", name=text, exact=True).first


def is_marked(page, text):
    return word(page, text).get_attribute("aria-pressed") == "true"


def queue(page):
    return page.locator("#queue .doubt").all_text_contents()


def test_the_download_is_tags_records_with_the_corrections(show, labelled, corrections):
    page = show()
    word(page, "soared").click()
    page.locator("#passage .idiom").last.click()
    page.get_by_label("Sentence 1 is checked").nth(1).click()

    expected = [
        record | {"corrections_version": 1, "checked": checked}
        for record, checked in zip(labelled(), [True, False, True, True, False], strict=True)
    ]
    expected[0]["tokens"][1] |= {"metaphor": False, "corrected": True}
    expected[3]["idioms"][0] |= {"figurative": True, "corrected": True}
    assert corrections() == expected


def test_corrections_come_back_through_report(show, labelled, corrections):
    records = [r | {"columns": {"party": "A"}, "start_time": 1, "end_time": 2} for r in labelled()]
    page = show(records)
    word(page, "Prices").click()
    page.locator("#passage .idiom").first.click()
    first = corrections()
    assert first[0].items() >= {"columns": {"party": "A"}, "start_time": 1, "end_time": 2}.items()

    show("corrections.jsonl")
    assert page.locator("#passage .word.corrected").all_text_contents() == ["Prices"]
    assert "2 of 5 sentences checked · 2 corrections" in page.text_content("#progress")
    assert corrections() == first


def test_agree_reads_the_download(show, run, corrections):
    word(show(), "Prices").click()
    corrections()
    result = run("agree", "corrections.jsonl", "labels.jsonl")
    assert "1 disagreement" in result.stdout
    assert "Prices" in result.stdout


def test_undo_and_corrections_survive_a_reload(show):
    page = show()
    word(page, "Prices").click()
    word(page, "debts").click()
    page.reload()
    assert (is_marked(page, "Prices"), is_marked(page, "debts")) == (True, False)
    page.get_by_role("button", name="Undo").click()
    assert (is_marked(page, "Prices"), is_marked(page, "debts")) == (True, True)
    page.get_by_role("button", name="Discard my corrections").click()
    assert "0 of 5 sentences checked" in page.text_content("#progress")
    page.keyboard.press("Control+z")
    assert is_marked(page, "Prices")


def test_a_word_changed_back_is_not_a_correction(show):
    page = show()
    word(page, "soared").dblclick()
    assert is_marked(page, "soared")
    assert "1 of 5 sentences checked · 0 corrections" in page.text_content("#progress")


def test_the_slider_leaves_checked_sentences_alone(show, corrections):
    page = show()
    word(page, "Hopes").click()
    page.get_by_label("Metaphor threshold").fill("0.99")
    found = [t["text"] for record in corrections() for t in record["tokens"] if t["metaphor"]]
    assert found == ["Hopes", "soar", "fade"]


def test_the_keyboard_alone_corrects_and_changes_views(show):
    page = show()
    page.get_by_label("Go to").focus()
    for key in ("Tab", "ArrowRight", "Enter", "ArrowRight", "Space", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert (is_marked(page, "Prices"), is_marked(page, "soared")) == (True, False)
    assert "2 of 5 sentences checked" in page.text_content("#progress")
    for key in ("Shift+Tab", "Shift+Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert page.get_by_role("tabpanel", name="Density").is_visible()


def test_review_begins_with_the_least_certain(show):
    page = show()
    page.get_by_role("tab", name="Review").click()
    # From 0.5 these lie 0.02, 0.05, 0.2, 0.25 and 0.4; "in" is not a content word.
    assert queue(page)[:3] == ["fade", "ice", "soar"]
    assert queue(page)[3].startswith("literal break the ice")

    word(page, "fade", "#queue").click()
    assert queue(page)[0] == "fade"
    page.get_by_role("button", name="Done").first.click()
    assert page.evaluate("document.activeElement.textContent") == "ice"
    page.get_by_role("button", name="Done").first.click()
    assert queue(page)[0] == "soar"
    assert "2 of 5 sentences checked · 1 correction" in page.text_content("#progress")
    page.get_by_role("button", name="Undo").click()
    assert queue(page)[0] == "ice"


def test_work_belongs_to_its_text_and_labels(show, labelled):
    word(show(), "Prices").click()
    assert is_marked(show(None, "--group-by", "file"), "Prices")
    other_coder = labelled()
    other_coder[4]["tokens"][0]["metaphor"] = True
    assert not is_marked(show(other_coder), "Prices")


def test_two_tabs_do_not_overwrite_each_other(show):
    page = show()
    other = page.context.new_page()
    other.goto(page.url)
    word(other, "Prices").click()
    page.locator("#passage .word.corrected").wait_for(state="attached")
    other.close()
    word(page, "Birds").click()
    page.reload()
    assert page.locator("#passage .word.corrected").all_text_contents() == ["Prices", "Birds"]


def test_work_stored_in_version_1_is_read(show):
    page = show()
    stored = json.loads(Path(__file__).with_name("storage_format_1.json").read_bytes())
    page.evaluate("({key, work}) => localStorage.setItem(key, JSON.stringify(work))", stored)
    page.reload()
    assert page.locator("#passage .metaphor").all_text_contents() == ["Prices", "soared", "debts"]


@pytest.mark.parametrize("change", [{"version": 2}, {"edits": [[99, "1"]]}])
def test_work_that_is_newer_or_damaged_is_left_alone(show, change, corrections):
    page = show()
    word(page, "Prices").click()
    stored = page.evaluate(STORED) | change
    page.evaluate("(work) => localStorage.setItem(localStorage.key(0), work)", json.dumps(stored))
    page.reload()
    assert "Download your corrections before" in page.get_by_role("alert").text_content()
    word(page, "Birds").click()
    assert page.evaluate(STORED) == stored
    assert [record["checked"] for record in corrections()] == [False] * 4 + [True]


def test_a_full_browser_warns_and_still_corrects(show, corrections):
    page = show()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    word(page, "Prices").click()
    assert "no room" in page.get_by_role("alert").text_content()
    assert corrections()[0]["tokens"][0]["metaphor"]


def test_every_layer_comes_back_in_the_download(show, labelled, corrections):
    odd = {str: "<odd>", int: 7, float: 0.125, bool: True}
    record = labelled()[1]
    groups = [(LAYERS.notes, [record]), (LAYERS.tokens, record["tokens"])]
    for kind in LAYERS.spans:
        record[kind.key] = [{key: record[key] for key in ("text", "start", "end")}]
        groups.append((kind.fields, record[kind.key]))
    for layers, items in groups:
        for item in items:
            item.update({layer.key: odd[layer.type] for layer in layers if layer.key != "text"})
    show([record])
    assert corrections() == [record | {"corrections_version": 1}]
