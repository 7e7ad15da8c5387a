"""Finding words and idioms in context."""


def test_searches(show):
    page = show()
    page.get_by_role("tab", name="Concordance").click()
    for query, kind, expected in [
        ("", "Metaphors", ["soared", "broke", "soar", "fade", "debts"]),
        ("SOAR", "Metaphors", ["soared", "soar"]),
        ("soar", "Literal uses", ["soar"]),
        ("b*", "Every use", ["broke", "broke", "Birds"]),
        (" break  * ice", "Every use", ["broke the ice", "broke the ice"]),
        ("break the", "Metaphors", ["broke the"]),
        ("ice", "Idioms", ["broke the ice", "broke the ice"]),
        ("(.+[\\", "Every use", []),
    ]:
        page.get_by_label("Search").fill(query)
        page.locator("#query-kind").select_option(label=kind)
        assert page.locator("td.match").all_text_contents() == expected, query


def test_a_lemma_leads_to_its_lines_and_a_line_to_the_text(show, table):
    page = show()
    page.get_by_role("tab", name="Frequencies").click()
    page.locator("#commonest-metaphors").get_by_role("button", name="soar").click()
    assert [list(row.values()) for row in table("concordance-lines")] == [
        ["left/a.txt", "left", "1", "Prices", "soared", "in May.", "soar", "metaphor", "0.9"],
        ["left/b.txt", "left", "1", "Hopes", "soar", "and fade.", "soar", "metaphor", "0.6"],
    ]
    page.locator("#query-group").select_option(label="right")
    assert page.text_content("#hit-count") == "0 lines"
    page.locator("#query-kind").select_option(label="Every use")
    page.locator("td.match button").click()
    assert page.text_content(".revealed:has(:focus) .line") == "Birds soar over debts."
