import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from figcorpus import InputError
from idiom_fusion import BirkeSarkar, Doc2VecModel, Peng, Rajani, SporlederLi, Usage
from idiom_fusion.baselines import rajani
from idiom_fusion.baselines.attraction import word_affinities
from idiom_fusion.baselines.peng import fisher_direction


@pytest.mark.parametrize("labels", [[1, 1, 0, 0], [0, 1, 1, 0]])
def test_rajani_agrees_with_scikit_learns_liblinear(labels):
    rows = ["[x] blue the blue", "[x] blue green", "[x] green red", "[x] red"]
    present = [[1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 0, 1]]
    expected = LogisticRegression(solver="liblinear").fit(present, labels).predict_proba(present)
    found = Rajani(concreteness=False).fit(rows, labels).predict_proba(rows)
    assert found == pytest.approx(expected, abs=0.01)


def test_abstractness_features():
    ratings = {"idea": 1, "apple": 5, "eat": 4.5, "ice": 5, "break": 4}
    usage = Usage.from_marked("Ideas ate apples, qwerty, and [broke the ice]")
    # The context, the idiom, their difference; nouns, verbs, adjectives, adverbs.
    assert rajani.abstractness(usage, ratings) == pytest.approx([-0.5, -1.5, 1, 0, -1.5, 0, 0])


def test_abstractness_carries_over_to_unseen_words():
    ratings = {"idea": 1, "hope": 1, "rock": 5, "spoon": 5}
    model = Rajani(concreteness=ratings).fit(["[x] idea", "[x] rock"], [True, False])
    assert model.predict(["[x] hope", "[x] spoon"]).tolist() == [True, False]


def test_missing_norms_and_a_missing_extra_say_what_to_do(train, tmp_path, monkeypatch):
    monkeypatch.setenv("NONLITERAL_DATA", str(tmp_path))
    with pytest.raises(InputError, match=r"Warriner.* or False to do without"):
        Peng().fit(*train)
    monkeypatch.setattr(rajani, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r'pip install "\.\[baselines\]"'):
        Rajani().fit(*train)


def test_fishers_direction_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    labels = np.arange(400) % 2 == 0
    rows = generator.normal(size=(400, 3)) * [1, 2, 4] + labels[:, None]
    # A ridge of the mean variance is a shrinkage of one half.
    [expected] = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.5).fit(rows, labels).coef_
    found = fisher_direction(rows, labels)
    assert found / found[0] == pytest.approx(expected / expected[0])


def test_peng_learns_and_centres_arousal(train, unseen):
    model = Peng(arousal={"joke": 7, "pond": 2, "snow": 3}, random_state=0).fit(*train)
    assert model.score(*unseen) >= 0.9
    columns = [model.vocabulary_[word] for word in ("joke", "pond", "snow", "ship")]
    assert model.arousal_[columns] == pytest.approx([3, -2, -1, 0])


def test_cohesion_worked_out_by_hand():
    vectors = np.array([[2.0, 0], [3, 4], [1, 0], [0, 1]])
    model = Doc2VecModel(
        vocabulary=["pond", "snow", "ice", "nut"],
        counts=np.ones(4, int),
        output_weights=vectors,
        word_vectors=vectors,
        sample=0,
    )
    rows = ["pond [ice] snow", "pond [nut] snow", "pond [ice]"]
    # Without the idiom the mean cosine is .6. With it: (.6 + 1 + .6) / 3, and (.6 + 0 + .8) / 3.
    margins = SporlederLi(model).fit(rows).decision_function(rows)
    assert margins == pytest.approx([0.6 - 2.2 / 3, 0.6 - 1.4 / 3, 0])


def test_attraction_worked_out_by_hand():
    # Sentences: a b, b c, c d. Each is half like its neighbour, and the first is unlike the last.
    present = csr_array(np.array([[1.0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1]]))
    affinity = word_affinities(present, np.ones(4), max_iter=2, tol=0)
    # So a is half like c, and b, in two sentences, is (1/2 + 1) / 2 like it.
    assert affinity[:, 2] == pytest.approx([0.5, 0.75, 1, 1])


def test_birke_and_sarkar_need_no_labels(unseen, doc2vec):
    corpus = ["Ice and snow lay on the pond.", "The ship hit ice in the harbour.", "Cats purr."]
    corpus += ["A joke can relax a party.", "The host told each guest to relax."]
    usages, labels = unseen
    for synonyms in (None, doc2vec):
        model = BirkeSarkar(corpus, gloss="make people relax", doc2vec=synonyms).fit(usages)
        assert model.score(usages, labels) >= 0.9
    with pytest.raises(InputError, match="No seed sentence has zebra"):
        BirkeSarkar(corpus, gloss="zebras").fit(usages)
    with pytest.raises(InputError, match="Pass its meaning as gloss"):
        BirkeSarkar(corpus).fit(["They [fed the goat]."])
