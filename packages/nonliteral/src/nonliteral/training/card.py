"""The model card that goes into every trained folder."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import torch

from figcorpus.model_folders import CARD, read_config
from nonliteral.datasets.named import DataSet
from nonliteral.training.corpora import TrainingData
from nonliteral.version import VERSION
from seq_metaphor.encoder.folder import FORMAT_VERSION
from seq_metaphor.encoder.recipe import Recipe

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
    "pairs": (
        "A literal and a figurative sentence for each of many idioms, model-written and "
        "model-labelled for this project",
        "MIT",
    ),
    "wikipedia": (
        "Sentences of English Wikipedia's good articles, by Wikipedia's contributors: some uses of "
        "each idiom, and a random part of the rest",
        "CC BY-SA 3.0",
    ),
}
_EXCLUSIONS = (
    "Sentences of VUA's test set and of MAGPIE's development and test sets are left out of these "
    "data sets, and so are the idioms of those two and of SemEval. Nothing comes from SemEval."
)
_HELD = "a part of those rows that training did not see"
_CORRECTED = (
    "The rows include any that were held out for the scores below. The model also rehearsed the "
    "starting model's answers on model-written sentences that come with nonliteral (MIT)."
)
_TEACHER = (
    "Every row was also model-labelled by `{}`, whose card gives its data and terms. Where a row "
    "has labels of its own, the two are averaged."
)
_LIMITS = """\
- English only. VUA and MAGPIE are mostly British English of the late twentieth century; expect
  lower accuracy on other varieties, on social media and on verse.
- VUA follows MIPVU, which counts conventional metaphors and prepositions ("*in* trouble"). The
  model does not tell novel metaphors from dead ones.
- Each sentence is judged alone, so a use that only its neighbours explain is often wrong.
- Literal uses of idioms are missed more often than figurative ones.
- Scores are calibrated on the development data, if there was enough. In text with another share
  of figurative uses, they run high or low.
- The part-of-speech labels that it learned from were made by a tagger, not by people.
"""


def data_row(source: DataSet | str, size: int, corpora: Mapping[str, tuple[str, str]]) -> str:
    """Return a table row for a user's file, or for a data set with its credit and licence."""
    if isinstance(source, DataSet):
        about, licence = corpora[source.name]
        return f"| {about} | {size:,} | {licence} |"
    return f"| `{Path(source).name}` | {size:,} | Its owner's |"


def write_card(
    folder: Path,
    *,
    command: str,
    start: str,
    teacher: str | None,
    data: TrainingData,
    is_corrected: bool,
    recipe: Recipe,
    device: torch.device,
    scores: Mapping[str, float],
) -> None:
    """Say what a model learned from, under which terms, how, and how well it does."""
    config = read_config(folder, kind="encoder", version=FORMAT_VERSION)
    hardware = f"one {torch.cuda.get_device_name()}" if device.type == "cuda" else "the CPU"
    # Under a teacher every row has metaphor labels, so each is shown whole in every epoch.
    unused = ("uses_of", "idiom_context") if teacher else ()
    settings = {name: v for name, v in asdict(recipe).items() if not name.startswith(unused)}
    lines = [
        "# A nonliteral tagger",
        "",
        "Marks metaphorical words, parts of speech, and whether an idiom is meant figuratively.",
        f"Trained with nonliteral {VERSION} on {hardware}, starting from {start}:",
        "",
        f"    {command}",
        "",
        "Settings: " + ", ".join(f"{name} {value}" for name, value in settings.items()) + ".",
        "",
        f"Thresholds: {config['threshold']} for metaphors, {config['idiom_threshold']} for idioms.",
        "",
        "## Data and licences",
        "",
        "The terms of the starting model and of the data pass on to these weights.",
        "",
        "| Data | Rows | Licence |",
        "| --- | --- | --- |",
    ]
    lines += [data_row(source, len(rows), _CORPORA) for source, rows in data.train.items()]
    if is_corrected:
        lines += ["", _CORRECTED]
    if teacher:
        lines += ["", _TEACHER.format(Path(teacher).name)]
    if any(isinstance(source, DataSet) for source in data.train):
        lines += ["", _EXCLUSIONS]
    lines += ["", "## Scores", ""]
    if scores:
        where = "the corpora's `dev` splits, which also set the thresholds" if data.dev else _HELD
        lines += [f"On {where}, with each idiom's words given:", ""]
        lines += ["| Measure | Percent |", "| --- | --- |"]
        lines += [f"| {name} | {100 * value:.1f} |" for name, value in scores.items()]
        lines.append("")
    lines += ["`nonliteral evaluate` measures it on test data.", "", "## Limits", "", _LIMITS]
    (folder / CARD).write_text("\n".join(lines), encoding="utf-8", errors="backslashreplace")
