"""The model card that goes into every trained folder."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import nonliteral
from nonliteral.data import DataSet
from nonliteral.training.corpora import TrainingData
from seq_metaphor.encoder.recipe import Recipe

__all__: list[str] = []

_CORPORA = {
    "vua": (
        "The VU Amsterdam Metaphor Corpus (Steen, Dorst, Herrmann, Kaal, Krennmayr and Pasma, "
        "2010): the training texts of the 2018 shared task (Leong, Beigman Klebanov and Shutova), "
        "with the part-of-speech tags of Gao, Choi, Choi and Zettlemoyer (2018). Left out: the "
        "unannotated stretch of b1g-fragment02, and twelve development texts",
        "CC BY-SA 3.0 in the shared task's release; **non-commercial use** in the corpus's "
        "Oxford Text Archive header",
    ),
    "magpie": (
        "MAGPIE (Haagsma, Bos and Nissim, 2020), as prepared by Dankers, Lucas and Titov (2022). "
        "Left out: every idiom of the unseen-idiom development and test sets, and repeated rows",
        "CC BY 4.0",
    ),
}
_EXCLUSIONS = (
    "Sentences of VUA's test set and of MAGPIE's development and test sets are left out of the "
    "corpora. Nothing comes from SemEval."
)
_LIMITS = """\
- English only. VUA and MAGPIE are mostly British English of the late twentieth century; expect
  lower accuracy on other varieties, on social media and on verse.
- VUA follows MIPVU, which counts conventional metaphors and prepositions ("*in* trouble"). The
  model does not tell novel metaphors from dead ones.
- Each sentence is judged alone, so a use that only its neighbours explain is often wrong.
- Literal uses of idioms are missed more often than figurative ones.
- Scores rank uses well, but are not calibrated: training gives the rarer class more weight.
- The part-of-speech labels that it learned from were made by a tagger, not by people.
"""


def write_card(
    path: Path,
    *,
    command: str,
    start: str,
    data: TrainingData,
    recipe: Recipe,
    hardware: str,
    scores: Mapping[str, float],
) -> None:
    """Say what a model learned from, under which terms, how, and how well it does."""
    lines = [
        "# A nonliteral tagger",
        "",
        "Marks metaphorical words, parts of speech, and whether an idiom is meant figuratively.",
        f"Trained with nonliteral {nonliteral.__version__} on {hardware}, starting from {start}:",
        "",
        f"    {command}",
        "",
        "Settings: " + ", ".join(f"{name} {value}" for name, value in asdict(recipe).items()) + ".",
        "",
        "## Data and licences",
        "",
        "The terms of the starting model and of the data pass on to these weights.",
        "",
        "| Data | Rows | Licence |",
        "| --- | --- | --- |",
    ]
    for source, examples in data.train.items():
        about, licence = (
            _CORPORA[source.name]
            if isinstance(source, DataSet)
            else (f"`{Path(source).name}`", "Its owner's")
        )
        lines.append(f"| {about} | {len(examples):,} | {licence} |")
    if any(isinstance(source, DataSet) for source in data.train):
        lines += ["", _EXCLUSIONS]
    lines += ["", "## Scores", ""]
    if scores:
        lines += ["On the corpora's `dev` splits, with each idiom's words given:", ""]
        lines += ["| Measure | Percent |", "| --- | --- |"]
        lines += [f"| {name} | {100 * value:.1f} |" for name, value in scores.items()]
        lines.append("")
    lines += ["`nonliteral evaluate` measures it on test data.", "", "## Limits", "", _LIMITS]
    path.write_text("\n".join(lines), encoding="utf-8", errors="backslashreplace")
