import pytest

import idiom_fusion as fusion

from ..estimator_contract import Case, EstimatorContract

RATINGS = {"joke": 2.9, "tension": 2.6, "hammer": 4.8, "ship": 4.9, "ice": 4.9}
QUICK = {"n_topics": 2, "restarts": 1, "passes": 5}


def voters():
    return [
        fusion.LexicalVoter(),
        fusion.TopicalVoter(**QUICK),
        fusion.DistributionalVoter(epochs=2),
    ]


# From an encoder and a doc2vec model to an estimator and a grid.
CASES = {
    "lexical": lambda *_: (fusion.LexicalVoter(), {"neighbours": [True, False]}),
    "topical": lambda *_: (fusion.TopicalVoter(**QUICK, random_state=0), {"alpha": [0.1, 1]}),
    "distributional": lambda *_: (
        fusion.DistributionalVoter(epochs=2, random_state=0),
        {"dimensions": [8, 16]},
    ),
    "pretrained": lambda _, doc2vec: (fusion.DistributionalVoter(doc2vec), {"doc2vec": [doc2vec]}),
    "contextual": lambda encoder, _: (
        fusion.ContextualVoter(encoder),
        {"rule": ["classifier", "similarity"]},
    ),
    "late": lambda *_: (fusion.LateFusion(voters(), random_state=0), {"topical__alpha": [0.2, 1]}),
    "early": lambda *_: (fusion.EarlyFusion(voters(), random_state=0), {"random_state": [1, 2]}),
    "per idiom": lambda *_: (
        fusion.PerIdiom(fusion.LateFusion(voters()[:2]), random_state=0),
        {"estimator__cv": [2, "half"]},
    ),
    "rajani": lambda *_: (fusion.Rajani(concreteness=RATINGS), {"C": [0.1, 1]}),
    "peng": lambda *_: (fusion.Peng(arousal=RATINGS, random_state=0), {"n_topics": [2, 3]}),
    "sporleder": lambda _, doc2vec: (fusion.SporlederLi(doc2vec), {"doc2vec": [doc2vec]}),
    "birke": lambda *_: (fusion.BirkeSarkar(), {"max_iter": [1, 2]}),
}


class TestEstimators(EstimatorContract):
    @pytest.fixture(params=CASES)
    def case(self, request, train, encoder, doc2vec):
        estimator, grid = CASES[request.param](encoder, doc2vec)
        return Case(estimator, *train, grid, load_options={"encoder": encoder}, tolerance=1e-5)

    def test_no_rows_give_no_labels(self, fitted):
        assert fitted.predict([]).shape == (0,)

    def test_an_empty_context_gets_a_label(self, fitted):
        assert fitted.predict(["[Break the ice]"]).tolist() in ([True], [False])
