import pytest

from seq_metaphor import GEBTagger
from seq_metaphor.baselines import GaoTagger, MIPTagger, SPVTagger, WuTagger
from seq_metaphor.channels import Glove

from ..estimator_contract import Case, EstimatorContract

SENTENCES = [["prices", "soared"], ["birds", "soared", "again"], ["hopes", "fell"], ["rain"]] * 2
LABELS = [[0, 1], [0, 0, 0], [0, 1], [0]] * 2


class TestTaggers(EstimatorContract):
    @pytest.fixture(params=[GEBTagger, GaoTagger, MIPTagger, SPVTagger, WuTagger])
    def case(self, request, tmp_path):
        (tmp_path / "g.txt").write_text("prices 1 0\nbirds 0 1\nsoared 1 1\nhopes 2 0\n")
        tagger = request.param([Glove(str(tmp_path / "g.txt"))], epochs=1, random_state=0)
        if request.param is WuTagger:
            tagger.set_params(members=2)
        return Case(tagger, SENTENCES, LABELS, {"metaphor_weight": [1, 2]}, tolerance=1e-5)
