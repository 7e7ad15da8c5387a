"""The marked text, its settings, and how the page looks."""

import re

import pytest


def marked(page, kind="metaphor"):
    return page.locator(f"#passage .{kind}").all_text_contents()


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"(node) => getComputedStyle(node).{name}")


def channels(colour):
    return [float(number) for number in re.findall(r"[\d.]+", colour)]


def test_text_is_shown_as_written_with_its_marks(show, labelled):
    page = show()
    assert marked(page, "line") == [record["text"] for record in labelled()]
    assert marked(page) == ["soared", "broke", "soar", "fade", "debts"]
    assert marked(page, "uncounted") == ["in"]
    assert marked(page, "figurative") == marked(page, "literal") == ["broke the ice"]
    assert marked(page, "idiom")[0] == "figurative break the ice ease a first meeting"
    assert style(page, "#passage .figurative", "borderBottomStyle") == "solid"
    assert style(page, "#passage .literal", "borderBottomStyle") == "dashed"
    *_, weak = channels(style(page, '.word:text-is("fade")', "backgroundColor"))
    *_, strong = channels(style(page, '.word:text-is("debts")', "backgroundColor"))
    assert 0 < weak < strong


def test_sliders_and_word_classes_change_the_marks(show):
    page = show()
    page.get_by_label("Metaphor threshold").fill("0.7")
    assert marked(page) == ["soared", "broke", "debts"]
    page.get_by_role("button", name="All words").click()
    assert marked(page) == ["soared", "in", "broke", "debts"]
    page.get_by_label("Verbs", exact=True).uncheck()
    assert marked(page) == ["in", "debts"]
    page.get_by_label("Idiom threshold").fill("0.25")
    assert marked(page, "literal") == []
    page.get_by_role("button", name="Reset thresholds").click()
    assert marked(page, "literal") == ["broke the ice"]


def test_labels_in_a_file_stand_whatever_their_scores(show, labelled):
    records = labelled()
    records[0]["tokens"][0]["metaphor"] = True
    records[0]["tokens"][1]["metaphor"] = False
    page = show(records)
    assert marked(page) == ["Prices", "broke", "soar", "fade", "debts"]
    page.get_by_label("Metaphor threshold").fill("0.8")
    assert marked(page) == ["Prices", "debts"]


def test_the_slider_starts_where_a_file_was_cut(show, labelled):
    records = labelled()
    for token in (token for record in records for token in record["tokens"]):
        token["metaphor"] = token["score"] >= 0.3
    page = show(records)
    assert page.get_by_label("Metaphor threshold").input_value() == "0.3"


def test_offsets_count_code_points(show, labelled):
    page = show(labelled({"a.txt": ["😀 𝒜nn broke/VERB/0.9 the ice 👍 ."]}))
    assert marked(page, "line") == ["😀 𝒜nn broke the ice 👍."]
    assert marked(page, "figurative") == ["broke the ice"]


def test_a_long_text_is_paged_and_printed_whole(show, labelled):
    page = show(labelled({"a.txt": [f"Line {n} soars/VERB/0.9 ." for n in range(300)]}))
    first = marked(page, "line")
    page.get_by_role("button", name="Next").first.click()
    everything = [f"Line {n} soars." for n in range(300)]
    assert first != everything
    assert first + marked(page, "line") == everything

    page.emulate_media(media="print", color_scheme="dark")
    page.locator("#density-by-document svg").wait_for()
    assert marked(page, "line") == everything
    assert page.locator("#methods-paragraph").is_visible()
    assert not page.locator("#settings").is_visible()
    assert max(channels(style(page, "body", "color"))) < 80


def test_many_short_documents_are_reached_by_page(show, labelled):
    page = show(labelled({f"{n}.txt": [f"Post {n} ."] for n in range(600)}))
    stops = page.locator("#text-document option").all_text_contents()
    assert 1 < len(stops) < 10
    page.get_by_label("Go to").select_option(label=stops[-1])
    assert page.locator("#passage h3").first.text_content() == stops[-1]
    assert marked(page, "line")[-1] == "Post 599."


@pytest.mark.parametrize(("scheme", "is_light"), [("light", True), ("dark", False)])
def test_colours_follow_the_system(show, scheme, is_light):
    page = show()
    page.emulate_media(color_scheme=scheme)
    ink, ground = (channels(style(page, "body", name)) for name in ("color", "backgroundColor"))
    dark, light = (ink, ground) if is_light else (ground, ink)
    assert max(dark) < 60
    assert min(light) > 200


def test_no_view_is_wider_than_a_phone(show, page, labelled):
    page.set_viewport_size({"width": 360, "height": 700})
    show(labelled() + labelled({f"talks/{'long' * 30}/d.txt": [f"{'word' * 50}/NOUN/0.9 ."]}))
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, tab.text_content()


def test_a_report_of_nothing_shows_every_view(show, tmp_path):
    (tmp_path / "empty.txt").touch()
    page = show("empty.txt")
    for tab in page.get_by_role("tab").all():
        tab.click()
        assert not re.search("NaN|undefined|null|Infinity", page.inner_text("main"))


def test_auxiliaries_are_no_content_words(show, labelled):
    page = show(labelled({"a.txt": ["We had/VERB/0.9/have the will/NOUN/0.9 ."]}))
    assert page.locator("#passage .metaphor").all_text_contents() == ["will"]
    assert page.locator("#passage .uncounted").all_text_contents() == ["had"]
