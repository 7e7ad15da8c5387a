import pytest

from idiom_fusion import Idiom, Match
from nonliteral import Token
from nonliteral.idiom_odds import adjust, content_positions


@pytest.mark.parametrize(
    ("tagged", "looseness", "expected"),
    [
        ("cook/NOUN spill/VERB the/DET bean/NOUN", 0, 1 / 2),
        ("cook/NOUN spill/VERB the/DET bean/NOUN", 2, 1 / 26),
        ("she/PRON spill/VERB the/DET bean/NOUN", 0, 20 / 21),
        ("she/PRON spill/VERB the/DET bean/NOUN", 1, 4 / 5),
        ("it/PRON on/ADP the/DET table/NOUN", 0, 1 / 2),
    ],
)
def test_even_odds_adjusted_by_hand(tagged, looseness, expected):
    tokens = [
        Token(text=word, start=0, end=0, lemma=word, pos=tag, metaphor=False, score=0)
        for word, tag in (pair.split("/") for pair in tagged.split())
    ]
    match = Match(Idiom("any idiom"), start=1, end=4, keywords=(1, 3), looseness=looseness)
    assert adjust(0.5, match, tokens, content_positions(tokens)) == pytest.approx(expected)
