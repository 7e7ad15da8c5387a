"""The card of a GEB folder."""

from collections.abc import Mapping
from pathlib import Path

from nonliteral.datasets.named import DataSet
from nonliteral.training.card import data_row
from nonliteral.version import VERSION
from seq_metaphor import GEBTagger

_CORPORA = {
    "vua": (
        "The VU Amsterdam Metaphor Corpus (Steen et al., 2010): the train split of Gao et al. "
        "(2018), without the unannotated stretch. Their val split picked the epoch",
        "CC BY-SA 3.0 in the shared task's release; **non-commercial use** in the archive's header",
    ),
    "mohx": ("MOH-X (Mohammad, Shutova and Turney, 2016), all of it", "See its source"),
    "trofi": ("TroFi (Birke and Sarkar, 2006), all of it", "See its source"),
}
_LIMITS = """\
- It marks metaphorical words. Parts of speech, lemmas and idioms come from `small`.
- It needs the `torch` extra, and the channels' files that `config.json` names.
- It knows only the kind of English that it learned from, and judges each sentence alone.
- Scores are not calibrated: training gives metaphors twice the weight.
"""


def write_geb_card(
    path: Path, tagger: GEBTagger, *, command: str, sizes: Mapping[DataSet | str, int]
) -> None:
    """Say what the model learned from, under which terms, and how well it does."""
    lines = [
        "# A GEB metaphor tagger",
        "",
        f"Mao, Lin and Guerin's (2021) model, trained with nonliteral {VERSION}:",
        "",
        f"    {command}",
        "",
        "## Data and licences",
        "",
        "The terms of the channels and of the data pass on to these weights.",
        "",
        "| Data | Sentences | Licence |",
        "| --- | --- | --- |",
    ]
    lines += [data_row(source, size, _CORPORA) for source, size in sizes.items()]
    lines += ["", "## Scores", ""]
    if scores := [epoch["f1"] for epoch in tagger.history_[0] if "f1" in epoch]:
        lines.append(f"F1 is {100 * max(scores):.1f} on the sentences that picked the epoch.")
    lines += ["`nonliteral evaluate` measures it on test data.", "", "## Limits", "", _LIMITS]
    path.write_text("\n".join(lines), encoding="utf-8", errors="backslashreplace")
