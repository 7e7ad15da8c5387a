"""Liu and Hwa's equations, against values worked out by hand."""

import random
from math import log, sqrt

import numpy as np
import pytest
from scipy.sparse import csr_array

from idiom_fusion import EarlyFusion, LexicalVoter, analyzability, chi_squared, context_diversity
from idiom_fusion.lda import evidence_bound, fit_topics, topic_shares
from idiom_fusion.perceptron import averaged_perceptron, platt_slope
from idiom_fusion.voters.voter import confidence, rated_vote

EXAMPLES = ["The guests laughed and [broke the ice] between them", "A ship [broke the ice] on it"]


def test_eq_1_keeps_the_neighbours_and_drops_other_stop_words():
    voter = LexicalVoter().fit(EXAMPLES, [True, False])
    # The example: guest, laugh, "and _", "_ between". The query: guest twice, wine, "wine _",
    # "_ between". The product is 2 + 1, and the squared lengths are 4 and 4 + 1 + 1 + 1.
    [[near]] = voter.nearest(["For the guest of a guest, wine [breaks the ice] between us"])
    assert near.similarity == pytest.approx(3 / (2 * sqrt(7)))
    assert (str(near.usage), near.figurative) == (EXAMPLES[0], True)


def test_eq_1_joins_irregular_forms():
    voter = LexicalVoter(neighbours=False).fit(["[x] took mice", "[x] swam"], [True, False])
    assert voter.nearest(["[x] taken mouse"])[0][0].similarity == pytest.approx(1)


def test_eq_6():
    figurative, literal = np.array([0.4, 0.1, 0.3]), np.array([0.1, 0.2, 0.3])
    assert confidence(figurative, literal) == pytest.approx([2.386294, 1.693147, 1])
    assert rated_vote(figurative, literal) == pytest.approx([2.386294, -1.693147, 0])


def test_eq_6_has_a_floor_and_a_cap():
    found = rated_vote(np.array([0.1, 0, 0]), np.array([0, 0, 1000]))
    assert found == pytest.approx([1 + log(100), 0, -10])


def test_a_vote_compares_mean_similarities():
    voter = LexicalVoter(neighbours=False)
    voter.fit(["[x] red", "[x] red blue", "[x] red green pink grey"], [True, True, False])
    # "red" has cosines 1 and 1/√2 with the figurative set, and 1/2 with the literal one.
    expected = 1 + log((1 + 1 / sqrt(2)) / 2 / 0.5)
    assert voter.decision_function(["[x] red"]) == pytest.approx([expected])


def test_eq_7s_weights_are_the_mean_over_all_steps():
    votes = np.array([[1.0, -2], [-1, -1], [2, 1], [-1, 3]])
    # Row 0 ties: (1, -2). Row 1 is literal but scores 1: (2, -1). Rows 2 and 3 are right.
    weights = averaged_perceptron(votes, np.array([True, False, True, False]), range(4))
    assert weights == pytest.approx([7 / 4, -5 / 4])


def test_unsigned_weights_stop_at_zero():
    votes = np.array([[1.0, -2], [-1, 1], [-1, 3]])
    # Row 0 ties: (1, -2) becomes (1, 0). Row 1 is right. Row 2 scores -1: (0, 3).
    weights = averaged_perceptron(votes, np.array([True, False, True]), range(3), signed=False)
    assert weights == pytest.approx([2 / 3, 1])


def test_probabilities_follow_platts_targets():
    # Three of each at margins of 1 and -1: the target is 4/5, whose logit is ln 4.
    margins = np.array([1.0, 1, 1, -1, -1, -1])
    assert platt_slope(margins, margins > 0) == pytest.approx(log(4), abs=1e-3)


def test_early_fusion_gives_each_representation_the_same_length():
    voters = [LexicalVoter(), LexicalVoter(neighbours=False)]
    fusion = EarlyFusion(voters).fit(["red [x] on", "blue [x]"], [True, False])
    # The first voter shares 2 of 3 terms, and the second its only one.
    assert fusion.nearest(["red [x] off"])[0][0].similarity == pytest.approx((2 / 3 + 1) / 2)


def test_lda_recovers_planted_topics():
    counts = csr_array(np.array([[3.0, 1, 0, 0], [0, 0, 2, 2]] * 20))
    topics = fit_topics(counts, 2, alpha=0.1, beta=0.01, passes=50, seed=0)
    first = topics[0].argmax()
    assert topics[:, first] == pytest.approx([0.75, 0.25, 0, 0], abs=0.01)
    assert topics[:, 1 - first] == pytest.approx([0, 0, 0.5, 0.5], abs=0.01)
    # Three words of one topic and one of the other, and the prior.
    [shares] = topic_shares(csr_array([[2.0, 1, 1, 0]]), topics, alpha=0.1)
    assert shares[first] == pytest.approx(3.1 / 4.2, abs=0.01)


def test_with_one_topic_the_bound_is_the_evidence():
    # Drawing a, a, b from an urn that starts with one of each: 1/2, 2/3, 1/4.
    bound = evidence_bound(csr_array([[2.0, 1]]), np.full((2, 1), 0.5), alpha=1, beta=1, seed=0)
    assert bound == pytest.approx(log(1 / 12))


@pytest.mark.parametrize("planted", [1, 2, 5])
def test_eq_8_finds_the_planted_number_of_topics(planted):
    draw = random.Random(0).choices
    topics = [[f"z{t}{w}k" for w in "bcdfghklmn"] for t in "bcdfg"[:planted]]
    usages = ["[x] " + " ".join(draw(topics[row % planted], k=30)) for row in range(30)]
    found = context_diversity(usages, topic_counts=range(1, 10), random_state=0)
    assert planted <= found <= planted + (planted > 2)


def test_eq_9_takes_each_figurative_rows_best_match():
    figurative, literal = [[1, 0], [0, 2]], [[3, 4], [4, -3], [-1, 0]]
    assert analyzability(figurative, literal) == pytest.approx((4 / 5 + 4 / 5) / 2)
    assert analyzability(literal, figurative) == pytest.approx((4 / 5 + 4 / 5 + 0) / 3)


def test_chi_squared():
    # Right and wrong: 40 and 10 against 30 and 20, where 35 and 15 are expected.
    statistic, p = chi_squared([1] * 50, [1] * 40 + [0] * 10, [1] * 30 + [0] * 20)
    assert statistic == pytest.approx(2 * 25 / 35 + 2 * 25 / 15)
    assert p == pytest.approx(0.0291, abs=1e-4)
    assert chi_squared([1, 0], [1, 0], [1, 0]) == (0, 1)
