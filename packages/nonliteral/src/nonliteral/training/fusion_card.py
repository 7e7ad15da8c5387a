"""The model card of a fusion folder."""

from collections.abc import Sequence
from pathlib import Path

from nonliteral.datasets.named import DataSet
from nonliteral.version import VERSION

_TERMS = {
    "semeval": "SemEval-2013 task 5b (Korkontzelos et al., 2013), which states no licence",
    "magpie": "MAGPIE (Haagsma, Bos and Nissim, 2020; Dankers et al., 2022), CC BY 4.0",
}
_CARD = """\
# A nonliteral fusion model

Judges the idioms below by late fusion (Liu and Hwa, 2017) of a lexical, a topical, a distributional
and a contextual voter. Metaphors and all other idioms are left to the model in `encoder/`.
Trained with nonliteral {version}:

    {command}

## Data and licences

{data}

**This folder holds the training passages in full.** Pass it on only where you may pass them on.
The terms in the encoder's own card apply too.

## Scores

On the training passages. "Found" is the share that the spotter finds with no brackets to go by. The
last two columns are accuracies with the idiom's words given; fusion's is cross-validated.

{table}

## Limits

- With a few dozen examples or fewer, these scores are rough. `nonliteral evaluate` measures the
  model on a table that it has not seen.
- It learns how the two readings differ in these passages, so text on other subjects fares worse.
- `tag` judges each sentence alone, however long the training passages were.
"""


def write_fusion_card(
    path: Path, *, command: str, sources: Sequence[DataSet | str], table: Sequence[Sequence[str]]
) -> None:
    """Say what the model learned from, under which terms, and how well it does."""
    data = [
        f"- The training rows of {_TERMS[source.name]}"
        if isinstance(source, DataSet)
        else f"- `{Path(source).name}`, under its owner's terms"
        for source in sources
    ]
    header, *rows = table
    lines = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in (header, ["---"] * len(header), *rows)
    ]
    card = _CARD.format(
        version=VERSION,
        command=command,
        data="\n".join(data),
        table="\n".join(lines),
    )
    path.write_text(card, encoding="utf-8", errors="backslashreplace")
