import pytest

from figcorpus import InputError, split_words
from figcorpus.datasets import load_magpie, load_semeval
from idiom_fusion import Idiom, Spotter, builtin_idioms, read_idioms
from idiom_fusion.spotting.patterns import signature


def test_the_inventory_is_large_and_glossed():
    idioms = builtin_idioms()
    assert len({idiom.name.lower() for idiom in idioms}) == len(idioms) >= 3000
    assert all(idiom.kind and 0 < len(idiom.gloss.split()) <= 12 for idiom in idioms)


def test_every_wording_finds_its_own_idiom():
    spotter = Spotter()
    missed = [
        form
        for idiom in builtin_idioms()
        for form in (idiom.name, *idiom.variants)
        if idiom not in [m.idiom for m in spotter.find([w.text for w in split_words(form)])]
    ]
    assert missed == []


def test_the_inventory_has_the_idioms_of_magpie_and_semeval(corpora):
    ours = {signature(form) for i in builtin_idioms() for form in (i.name, *i.variants)}
    rows = [*load_semeval(), *(row for s in ("all", "dev", "test") for row in load_magpie(s))]
    missing = {name for name in {row.idiom for row in rows} if signature(name) not in ours}
    assert {name for name in missing if signature(name.replace("you", "one")) not in ours} == set()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_list_as_editors_and_spreadsheets_save_it(tmp_path, encoding):
    text = '# Mine\r\n\r\n feed  one’s goldfish \r\n"soup, cold"\t"a ""bad"" café"\t\t\r\n'
    (tmp_path / "mine.txt").write_bytes(text.encode(encoding))
    assert read_idioms(tmp_path / "mine.txt") == [
        Idiom("feed one’s goldfish"),
        Idiom("soup, cold", 'a "bad" café'),
    ]


@pytest.mark.parametrize(("name", "mark"), [("a.csv", ","), ("a.CSV", ";"), ("a.tsv", "\t")])
def test_a_table_with_a_header(tmp_path, name, mark):
    (tmp_path / name).write_text('Idiom|Gloss\n"soup, cold"|bad\n|\nwet hen\n'.replace("|", mark))
    assert read_idioms(tmp_path / name) == [Idiom("soup, cold", "bad"), Idiom("wet hen")]


def test_columns_are_found_by_their_headings_under_a_title(tmp_path):
    (tmp_path / "a.csv").write_text("My list\n\nMeaning,Checked,Idiom\ncross,yes,wet hen\n")
    assert read_idioms(tmp_path / "a.csv") == [Idiom("wet hen", "cross")]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("the someone's", "has no word to look for"),
        ("\ta gloss alone", "has no word to look for"),
        ("cold soup\tgloss\tadverb", "not a kind of idiom"),
        ("word " * 100, "at most 200 characters"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    (tmp_path / "mine.txt").write_text(f"fine idiom\n{line}\n")
    with pytest.raises(InputError, match=rf"mine\.txt, line 2: .*{message}"):
        read_idioms(tmp_path / "mine.txt")
