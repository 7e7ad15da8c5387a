"""Whatever a text holds, it stays text: in the page, the downloads and the terminal."""

from xml.etree import ElementTree

MARKUP = "</script><!--<script><img/src=x/onerror=alert(1)>&amp;"


def test_markup_is_shown_and_never_run(show, labelled, download, corrections):
    records = labelled({f"{name}.txt": ["x/NOUN/0.9 broke the ice ."] for name in "ab"})
    first = records[0]
    first |= {"doc": MARKUP + "\x1b\ud800", "columns": {MARKUP: MARKUP, "__proto__": "1"}}
    first["text"] += f" {MARKUP}\u2028"
    first["end"] = len(first["text"])
    first["tokens"][0]["lemma"] = MARKUP
    first["idioms"][0] |= {"idiom": MARKUP, "gloss": MARKUP}
    page = show(records, "--group-by", MARKUP)
    for name in ("Text", "Density", "Frequencies", "Concordance", "Review"):
        page.get_by_role("tab", name=name).click()
        assert MARKUP in page.get_by_role("tabpanel").text_content()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)

    figure = ElementTree.parse(download("#density-by-document .svg"))
    assert figure.find("{*}g/{*}title").text == f"a.txt: {MARKUP}\ufffd\ufffd"
    assert corrections()[0] == first | {"corrections_version": 1, "checked": False}


def test_no_cell_of_a_download_is_a_formula(show, labelled, table, download):
    words = ["=1+1", "+a1", "-a1", "@sum(a1)", 'a,"b"']
    page = show(labelled({"=a.txt": [f"{word}/NOUN/0.9" for word in words]}))
    page.get_by_role("tab", name="Concordance").click()
    rows = table("concordance-lines")
    assert [row["Match"] for row in rows] == ["'=1+1", "'+a1", "'-a1", "'@sum(a1)", 'a,"b"']
    assert rows[0]["Document"] == "'=a.txt"
    assert download("#concordance-lines .csv").read_bytes().startswith(b"\xef\xbb\xbfDocument,")


def test_a_download_keeps_ids_from_becoming_numbers_or_dates(show, labelled, table):
    page = show(labelled({name: ["x/NOUN/0.9"] for name in ("007", "1-2", "12", "p1", "--")}))
    page.get_by_role("tab", name="Concordance").click()
    names = [row["Document"] for row in table("concordance-lines")]
    assert names == ["'007", "'1-2", "12", "p1", "--"]


def test_control_characters_do_not_reach_the_terminal(run):
    page = run("tag", "--text", "Red \x1b[31m text \x9b\u202e here.", "--format", "html").stdout
    assert "here." in page
    assert not set(page) & set("\x1b\x9b\u202e")
