import subprocess
import sys

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from figcorpus import InputError
from idiom_fusion import (
    CachedEncoder,
    ContextualVoter,
    DistributionalVoter,
    EarlyFusion,
    LateFusion,
    LexicalVoter,
    PerIdiom,
    TopicalVoter,
    Usage,
)

BALLS = [f"The {who} [dropped the ball]." for who in ("bank", "firm", "dog", "child")]


@pytest.fixture(scope="module")
def model(train):
    return LateFusion(random_state=0).fit(*train)


def test_every_voter_and_fusion_learns(model, train, unseen, encoder, doc2vec):
    others = [
        EarlyFusion(random_state=0),
        DistributionalVoter(doc2vec),
        ContextualVoter(encoder),
        ContextualVoter(encoder, rule="similarity"),
    ]
    for each in [model, *model.voters_, *(other.fit(*train) for other in others)]:
        assert each.score(*unseen) >= 0.9, each


def test_an_explanation_adds_up_to_the_prediction(model):
    usage = "The ship and an axe [broke the ice] in the harbour \x1b[2J"
    explanation = model.explain(usage, nearest=2)
    votes = explanation.votes
    assert [vote.voter for vote in votes] == ["lexical", "topical", "distributional"]
    margin = sum(vote.vote * vote.confidence * vote.weight for vote in votes)
    assert margin == pytest.approx(model.decision_function([usage])[0])
    assert sum(abs(vote.weight) for vote in votes) == pytest.approx(1)
    assert not explanation.figurative
    assert [near.figurative for near in votes[0].nearest] == [False, False]
    assert "lexical: literal" in str(explanation)
    assert "\x1b" not in str(explanation)


def test_a_voter_that_only_remembers_its_rows_earns_no_weight(train):
    # Each passage is one term to it, so it is perfect on its own rows and knows no other.
    whole = CountVectorizer(analyzer=lambda usage: [usage.text])
    parrot = make_pipeline(whole, KNeighborsClassifier(1))
    weights = LateFusion([LexicalVoter(), parrot], random_state=0).fit(*train).weights_
    assert weights["lexical"] > abs(weights["pipeline"])


def test_a_few_examples_keep_their_own_labels():
    # The only shared words cross the classes, so every held-out lexical vote is wrong.
    rows = [
        "Her joke [broke the ice] at the morning meeting.",
        "A game [broke the ice] among the crew.",
        "The farmer [broke the ice] on the trough each morning.",
        "The ship's crew [broke the ice] with axes.",
    ]
    labels = [True, True, False, False]
    assert LateFusion(random_state=0).fit(rows, labels).predict(rows).tolist() == labels


def test_with_many_examples_a_voter_that_is_always_wrong_is_reversed():
    # Each word is in one passage of each class.
    rows = [f"[x] z{letter}k" for letter in "bcdfghjklmnpqrtv" * 2]
    model = LateFusion([LexicalVoter()], random_state=0).fit(rows, [1] * 16 + [0] * 16)
    assert model.weights_ == {"lexical": -1}


@pytest.mark.parametrize("wrap", [lambda voter: LateFusion([voter]), PerIdiom])
def test_the_seed_reaches_the_steps_of_a_pipeline(wrap, train, unseen):
    words = CountVectorizer(analyzer=lambda usage: usage.text.split())
    model = wrap(make_pipeline(words, SGDClassifier())).set_params(random_state=0)
    first, second = (model.fit(*train).decision_function(unseen[0]) for _ in range(2))
    assert first.tolist() == second.tolist()


def test_a_grid_reaches_the_default_estimator_of_per_idiom():
    model = PerIdiom().set_params(estimator__cv=2, estimator__topical__alpha=1)
    assert (model.estimator.cv, model.estimator.voters[1].alpha) == (2, 1)


def test_the_papers_way_keeps_half_the_rows_as_examples(model, train):
    half = LateFusion([LexicalVoter()], cv="half", random_state=0).fit(*train)
    assert [len(each.voters_[0].examples_) for each in (half, model)] == [12, 24]


def test_frozen_voters_give_the_same_model_without_fitting_again(model, train):
    again = LateFusion([FrozenEstimator(voter) for voter in model.voters_], random_state=0)
    assert again.fit(*train).weights_ == model.weights_
    assert again.voters_[1] is model.voters_[1]


def test_lda_sees_other_rows_only_when_asked(train):
    for others in ((), ["A zebra [broke the ice]."]):
        voter = TopicalVoter(n_topics=2, unlabelled=others).fit(*train)
        assert ("zebra" in voter.vocabulary_) == bool(others)


@pytest.mark.parametrize("commoner", [True, False])
def test_with_no_evidence_the_commoner_class_wins(commoner):
    model = LateFusion(random_state=0).fit(["[x]"] * 5, [commoner] * 3 + [not commoner] * 2)
    assert model.decision_function(["[x]", "zebra [x]"]).tolist() == [0, 0]
    assert model.predict(["[x]"]).tolist() == [commoner]
    assert model.predict_proba(["[x]"])[0, int(commoner)] == pytest.approx(3 / 5)


@pytest.mark.parametrize(
    ("estimator", "rows", "labels", "message"),
    [
        (
            LexicalVoter(),
            BALLS,
            [1, 1, 1, 1],
            "at least 1 of each class, but got 4 figurative and 0",
        ),
        (LateFusion(), BALLS, [1, 0, 0, 0], "at least 2 of each class"),
        (LateFusion(), [], [], "no usages"),
        (LateFusion(), BALLS, [1, 0], "a label for each of 4 usages, but got 2"),
        (LateFusion(), BALLS, [[1], [1], [0], [0]], r"flat list of labels.*\(4, 1\)"),
        (LateFusion(), BALLS, ["literal"] * 4, "'literal' is not a label"),
        (LateFusion(), ["He dropped the ball."], [1], "No idiom is marked"),
        (LateFusion(cv=1), BALLS, [1, 1, 0, 0], "cv must be"),
        (LateFusion([]), BALLS, [1, 1, 0, 0], "voters must be a list"),
        (TopicalVoter(n_topics=()), BALLS, [1, 1, 0, 0], "n_topics must be"),
        (EarlyFusion([DummyClassifier()]), BALLS, [1, 1, 0, 0], "no transform"),
    ],
)
def test_a_mistake_is_named(estimator, rows, labels, message):
    with pytest.raises(InputError, match=message):
        estimator.fit(rows, labels)


def test_a_cached_encoder_reads_each_sentence_once(train, encoder):
    cross_val_score(ContextualVoter(CachedEncoder(encoder)), *train, cv=3)
    assert encoder.sentences_read == 24 + 1  # And the sentence that identifies the encoder.
    small = CachedEncoder(encoder, max_words=2)
    for words in (["a"], ["b", "c"], ["b", "c"], ["a"]):
        small.embed([words])
    assert encoder.sentences_read == 25 + 3


def test_each_idiom_gets_its_own_model():
    # The same contexts have opposite labels, which no single model could learn.
    ices = [text.replace("dropped the ball", "broke the ice") for text in BALLS]
    model = PerIdiom(LexicalVoter()).fit(BALLS + ices, [1, 1, 0, 0, 0, 0, 1, 1])
    assert list(model.estimators_) == ["drop the ball", "break the ice"]
    asked = ["A dog is [breaking the ice]", Usage.from_marked("A dog [let go]", "Drop the Ball")]
    assert model.predict(asked).tolist() == [1, 0]
    with pytest.raises(InputError, match='No example of "spill the beans"'):
        model.predict(["He [spilled the beans]."])


def test_an_idiom_with_one_class_always_gets_it():
    with pytest.warns(UserWarning, match='its commoner label: "drop the ball"'):
        model = PerIdiom().fit(BALLS[:2], [True, True])
    assert model.predict(BALLS[2:]).tolist() == [True, True]
    assert model.predict_proba(BALLS[2:3])[0] == pytest.approx([1 / 4, 3 / 4])
    assert model.explain(BALLS[2]).votes == ()


def test_other_processes_give_the_same_result(train, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "123")  # For the workers.
    rows, labels = [*train[0], *BALLS], [*train[1], True, True, False, False]
    here, there = (PerIdiom(n_jobs=n, random_state=7).fit(rows, labels) for n in (1, 2))
    np.testing.assert_allclose(there.decision_function(rows), here.decision_function(rows))


def test_spotting_imports_none_of_the_estimators_libraries():
    script = "import sys; from idiom_fusion import Spotter, Usage; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "scipy", "sklearn", "gensim", "nltk"}.isdisjoint(loaded)
