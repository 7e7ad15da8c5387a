"""How far 8-bit arithmetic, batching and the kind of processor move the metaphor scores.

python benchmarks/accuracy/rounding.py [MODEL]
python benchmarks/accuracy/rounding.py [MODEL] --save FILE     on one processor
python benchmarks/accuracy/rounding.py [MODEL] --against FILE  on another

`valgrind --tool=none` before the command stands in for a processor with AVX2 and no VNNI.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from figcorpus.spelling import is_wordlike
from nonliteral.datasets.named import DataSet
from nonliteral.models import model_folder
from seq_metaphor import EncoderModel


def scores(model: EncoderModel, sentences: list[list[str]]) -> np.ndarray:
    """Return the words' scores. Marks always score 0."""
    is_word = [is_wordlike(word) for words in sentences for word in words]
    return np.concatenate([each.metaphor for each in model.predict(sentences)])[is_word]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what rounding does to the scores.")
    parser.add_argument("model", nargs="?", default="small")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--save", type=Path)
    parser.add_argument("--against", type=Path)
    given = parser.parse_args()
    rows = list(DataSet("vua", "dev").rows())
    sentences = [list(row.words) for row in rows[:: len(rows) // given.sentences]]
    model = EncoderModel.load(model_folder(given.model), device="cpu")
    usual = scores(model, sentences)
    if given.save:
        given.save.write_text(json.dumps(usual.tolist()))
    if given.against:
        others = {"The other processor": np.array(json.loads(given.against.read_text()))}
    else:
        from seq_metaphor.encoder.training.tagger import TrainableTagger

        floats = TrainableTagger.from_folder(model_folder(given.model)).model()
        others = {
            "Each sentence alone": np.concatenate([scores(model, [each]) for each in sentences]),
            "float32 in torch": scores(floats, sentences),
        }
    print(f"{len(usual):,} words\n| Against | Mean change | Largest | Labels changed |")
    for name, other in others.items():
        change = np.abs(usual - other)
        flipped = np.mean((usual >= model.threshold) != (other >= model.threshold))
        print(f"| {name} | {change.mean():.4f} | {change.max():.4f} | {flipped:.2%} |")


if __name__ == "__main__":
    main()
