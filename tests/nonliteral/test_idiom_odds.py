import numpy as np
import pytest

from idiom_fusion import Idiom, Match
from nonliteral.idiom_odds import figurative
from seq_metaphor import WordScores


@pytest.mark.parametrize(("looseness", "expected"), [(0, 1 / 2), (2, 1 / 26)])
def test_even_odds_adjusted_by_hand(looseness, expected):
    scores = WordScores(np.zeros(4), ("X",) * 4, np.array([9, -1, 9, 1], np.float32))
    match = Match(Idiom("any idiom"), start=1, end=4, keywords=(1, 3), looseness=looseness)
    assert figurative(match, scores) == pytest.approx(expected)
