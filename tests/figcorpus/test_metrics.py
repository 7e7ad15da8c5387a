import pytest

from figcorpus.metrics import Confusion, calibration_error, reliability


def test_scores_worked_out_by_hand():
    pairs = [(True, True)] * 3 + [(False, True)] + [(True, False)] * 2 + [(False, False)] * 4
    scores = Confusion.of(pairs)
    assert (scores.precision, scores.recall, scores.negative_recall) == (3 / 4, 3 / 5, 4 / 5)
    assert (scores.f1, scores.accuracy) == pytest.approx((2 / 3, 7 / 10))


def test_no_positives_score_zero():
    assert Confusion.of([(False, False)]).f1 == 0


def test_calibration_worked_out_by_hand():
    bins = reliability([0.1, 0.3, 0.2, 1.0], [False, True, False, False], bins=2)
    assert bins == [(3, pytest.approx(0.2), 1 / 3), (1, 1.0, 0.0)]
    assert calibration_error(bins) == pytest.approx((3 * (1 / 3 - 0.2) + 1) / 4)
