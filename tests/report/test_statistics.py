"""The page's numbers, against hand calculations and scipy."""

from importlib.resources import files
from math import log2, sqrt
from xml.etree import ElementTree

import pytest
from scipy import stats
from scipy.optimize import brentq


def numbers(row, *titles):
    return [float(row[title]) for title in titles]


def interval(row):
    return numbers(row, "95% interval from", "95% interval to")


def score_interval(share, size, quantile):
    """Wilson's interval by its definition: the shares that a score test does not reject."""

    def excess(other):
        return abs(share - other) - quantile * sqrt(other * (1 - other) / size)

    return pytest.approx([1000 * brentq(excess, 0, share), 1000 * brentq(excess, share, 1)], 1e-4)


def sentence(metaphors, words, lemma="soar"):
    return " ".join([f"{lemma}/VERB/0.9"] * metaphors + ["so"] * (words - metaphors)) + " ."


def view(page, name):
    page.get_by_role("tab", name=name).click()
    return page


def test_students_t(page):
    source = files("nonliteral.report").joinpath("scripts/statistics.js").read_text("utf-8")
    degrees = [*range(1, 40), 100, 5000]
    page.goto("about:blank")
    found = page.evaluate(f"(degrees) => {{ {source}; return degrees.map(studentT); }}", degrees)
    assert found == pytest.approx(stats.t.ppf(0.975, degrees), abs=1e-4)


def test_counts_of_documents_and_groups(show, table):
    view(show(), "Density")
    titles = ("Words", "Metaphors", "Per 1,000 words", "Figurative idioms", "Literal idioms")
    assert {row["Document"]: numbers(row, *titles) for row in table("density-by-document")} == {
        "left/a.txt": [9, 2, 222.2222, 1, 0],
        "left/b.txt": [4, 2, 500, 0, 0],
        "right/c.txt": [9, 1, 111.1111, 0, 1],
    }
    assert {row["folder"]: numbers(row, *titles) for row in table("density-by-group")} == {
        "left": [13, 4, 307.6923, 1, 0],
        "right": [9, 1, 111.1111, 0, 1],
    }


def test_intervals_allow_for_clustering(show, labelled, table):
    documents = {f"even/{n}.txt": [sentence(4, 20)] for n in range(4)}
    documents |= {f"lumpy/{n}.txt": [sentence(m, 20)] for n, m in enumerate([0, 0, 4, 12])}
    documents["lone/1.txt"] = [sentence(0, 10), sentence(6, 20), sentence(6, 10)]
    view(show(labelled(documents)), "Density")
    rows = table("density-by-document")
    even, lone, lumpy = table("density-by-group")

    for row, metaphors in ((rows[0], 4), (rows[4], 0)):
        wilson = stats.binomtest(metaphors, 20).proportion_ci(method="wilson")
        assert interval(row) == pytest.approx([1000 * end for end in wilson], abs=1e-3)
    # The residuals are -3, 0 and 3, so the variance is 3/2 * 18 / 40², and 0.3 * 0.7 over it 112/9.
    assert (
        interval(rows[-1]) == interval(lone) == score_interval(0.3, 112 / 9, stats.norm.isf(0.025))
    )
    assert interval(even) == score_interval(0.2, 80, stats.t.isf(0.025, 3))
    # The residuals are -4, -4, 0 and 8, so the variance is 4/3 * 96 / 80², and 0.2 * 0.8 over it 8.
    assert interval(lumpy) == score_interval(0.2, 8, stats.t.isf(0.025, 3))


def test_density_along_a_document(show, labelled, table):
    page = view(show(labelled({"a.txt": [sentence(0, 50), sentence(10, 10)]})), "Density")
    titles = ("First word", "Last word", "Per 1,000 words")
    found = [numbers(row, *titles) for row in table("density-along-document")]
    assert found == [[1 + step, 50 + step, 20 * step] for step in range(11)]
    page.locator(".target").last.click()
    assert page.get_by_role("tabpanel", name="Text").is_visible()


def test_commonest_lemmas_and_idioms_follow_corrections(show, table, download):
    page = show()
    page.get_by_role("button", name="fade").click()
    view(page, "Frequencies")
    rows = table("commonest-metaphors")
    found = [(row["Lemma"], *numbers(row, "Metaphorical uses", "Documents")) for row in rows]
    assert found == [("soar", 2, 2), ("break", 1, 1), ("debt", 1, 1)]
    [ice] = table("commonest-idioms")
    assert (ice["Idiom"], ice["Figurative uses"], ice["Literal uses"]) == (
        "break the ice",
        "1",
        "1",
    )

    figure = ElementTree.parse(download("#commonest-metaphors .svg"))
    assert figure.getroot().tag == "{http://www.w3.org/2000/svg}svg"
    first, second, _ = (float(bar.get("width")) for bar in figure.findall("{*}g/{*}rect"))
    assert first == pytest.approx(2 * second)


def test_keyness(show, labelled, table):
    documents = {
        "a/1.txt": [sentence(12, 40, "fight"), sentence(1, 10)],
        "a/2.txt": [sentence(3, 50, "storm")],
        "b/1.txt": [sentence(4, 100, "fight"), sentence(9, 100)],
    }
    page = view(show(labelled(documents)), "Frequencies")
    fight, storm = table("keyness")
    for row, counts in ((fight, [12, 4]), (storm, [3, 0])):
        expected = [sum(counts) / 3, 2 * sum(counts) / 3]
        test = stats.power_divergence(counts, expected, lambda_="log-likelihood")
        assert numbers(row, "Uses here", "Uses in the rest") == counts
        assert float(row["Log-likelihood"]) == pytest.approx(test.statistic, abs=1e-4)
        assert float(row["p"][2:]) / 10 < test.pvalue < float(row["p"][2:])
    assert float(fight["Log ratio"]) == pytest.approx(log2(0.12 / 0.02), abs=1e-4)
    page.get_by_label("Compare").select_option(label="b")
    assert [row["Lemma or idiom"] for row in table("keyness")] == ["soar"]


def test_tables_sort_and_grow(show, labelled):
    page = view(show(labelled({f"{n}.txt": [sentence(n, 20)] for n in range(20)})), "Density")
    card = page.locator("#density-by-document")
    card.get_by_role("button", name="Per 1,000 words").click()
    assert card.locator("td .link").all_text_contents() == [f"{n}.txt" for n in range(19, 4, -1)]
    card.get_by_role("button", name="Show more").click()
    assert card.locator("circle").count() == 20
