import pytest

from figcorpus import InputError
from idiom_fusion import LexicalVoter, Usage, read_usages
from idiom_fusion.naming import idiom_name


@pytest.mark.parametrize(
    ("marked", "text", "spans"),
    [
        ("He [broke the ice].", "He broke the ice.", ((3, 16),)),
        ("[Rub] it all [in]", "Rub it all in", ((0, 3), (11, 13))),
        ("It [sic] [hit home].[12] [...]", "It [sic] hit home.[12] [...]", ((9, 17),)),
        (r"\[He\] [hit home]", "[He] hit home", ((5, 13),)),
    ],
)
def test_brackets_mark_the_idiom(marked, text, spans):
    assert Usage.from_marked(marked) == Usage(text, spans)


@pytest.mark.parametrize("marked", ["He broke the ice.", "He [broke the ice.", "He [] broke", ""])
def test_an_unmarked_idiom_is_refused(marked):
    with pytest.raises(InputError, match="Put it in brackets"):
        Usage.from_marked(marked)


@pytest.mark.parametrize("spans", [(), [(0, 9)], [(2, 3)], [(3, 5), (0, 2)], [(-2, 5)]])
def test_spans_must_mark_words(spans):
    with pytest.raises(InputError, match="do not mark words"):
        Usage("ab cd", spans)


def test_one_passage_is_not_taken_for_a_list(train):
    with pytest.raises(TypeError, match="Put it in a list"):
        LexicalVoter().fit(*train).predict("He [broke the ice].")


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("Soon [the ice was broken].", "break the ice"),
        ("They [broke] the thick [ice].", "break the ice"),
        ("She is [pulling my leg].", "pull someone's leg"),
        ("He spilled the beans and [dropped the ball].", "drop the ball"),
        ("We [Fed the goat].", "feed the goat"),
        ("They [took cheese].", "take cheese"),
        ("He [polished her kettle].", "polish someone's kettle"),
        ("It was [on the purple shelf].", "on the purple shelf"),
    ],
)
def test_an_idiom_is_named_from_its_words(marked, name):
    assert idiom_name(Usage.from_marked(marked)) == name


A, B = "At the café, he [broke the ice].", "Ships [break the ice]; slowly."


@pytest.mark.parametrize(
    "content",
    [
        f'text,label\n"{A}",figurative\n{B},literal\n'.encode(),
        f'Label;Sentence\r\n1;{A}\r\n;\r\n0;"{B}"\r\n'.encode("cp1252"),
        f"My examples\n{A}\tfigurative\n{B}\tliteral".encode(),
        f"{A}\tTRUE\n{B}\tFALSE".encode("utf-16"),
        f'Idiom\n\nid,Passage,is_literal\n1,"{A}",no\n2,{B},yes\n'.encode("utf-8-sig"),
        f"idiom|mine|verdict\nbreak the ice|{A}|F\nBreak the Ice|{B}|L\n".encode(),
        f'text, label\n"{A}", T\n# checked\n{B}, F\n'.encode(),
        f"My uses\nUtterance\tVerdict\n{A}\tFig.\n{B}\tLit.".encode(),
        f"sentences\tlabels\n{A}\t1\n{B}\t0".encode(),
        f"text\tLiteral use?\n{A}\tno\n{B}\tyes".encode(),
        f"text\tlit\n{A}\t0\n{B}\t1".encode(),
        f"text\tis_non_literal\n{A}\t1\n{B}\t0".encode(),
        f"text\tidiom\n{A}\tyes\n{B}\tno".encode(),
    ],
)
def test_tables_as_people_save_them(content, tmp_path):
    (tmp_path / "uses.csv").write_bytes(content)
    expected = [Usage.from_marked(text, "break the ice") for text in (A, B)]
    assert read_usages(tmp_path / "uses.csv") == (expected, [True, False])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\n[a b],1\n\nnone,0", "line 4: No idiom is marked"),
        ("text,label\n[a b],maybe", 'line 2: "maybe" is not a label'),
        ("text,label\n[a b],", "line 2: the label is missing"),
        ("text,label\nWell, [a b],1", "line 2: this row has more cells"),
        ("text,note\n[a b],fine", "no column of labels. Its columns are text, note"),
        ("text,ann,bob\n[a b],1,0", "more than one column that could hold labels"),
        ("text,literal/figurative\n[a b],1", "does not say what 1 or yes means"),
        ("text,verdict,checked\n[a b],plain,yes", '"checked" does not say what 1 or yes means'),
        ("none,1\n[a b],0\n[a b],0", "line 1: No idiom is marked"),
        ("text,label\n", "has no examples"),
    ],
)
def test_a_bad_table_is_explained(content, message, tmp_path):
    (tmp_path / "uses.csv").write_text(content)
    with pytest.raises(InputError, match=f"uses.csv.*{message}"):
        read_usages(tmp_path / "uses.csv")
