"""MAGPIE (Haagsma et al., 2020), split so that no idiom is in two splits."""

import re

from figcorpus.datasets.files import check_choice, data_path, parsing, read_lines, read_table
from figcorpus.datasets.records import IdiomPassage

_TYPE_BASED = "idioms/magpie_typebased"


def load_magpie(split: str) -> list[IdiomPassage]:
    """Load sentences with one marked idiom each, repeated rows included.

    Args:
        split: "dev" or "test" for the official unseen-idiom sets, which mark the whole phrase;
            "all" for Dankers et al.'s (2022) copy, which marks keywords and holds the dev and test
            idioms too; "train" for that copy without them.
    """
    check_choice("MAGPIE split", split, ("train", "dev", "test", "all"))
    if split in ("dev", "test"):
        return _load_unseen(split)
    if split == "all":
        return _load_keyword_rows()
    held_out = {row.idiom for row in _load_unseen("dev") + _load_unseen("test")}
    return [row for row in _load_keyword_rows() if row.idiom not in held_out]


@parsing("idioms/magpie_dankers")
def _load_keyword_rows() -> list[IdiomPassage]:
    passages = []
    for path in sorted(data_path("idioms/magpie_dankers/inputs").glob("*.tsv")):
        for line in read_lines(path):
            text, mask, idiom, label, _, _ = line.split("\t")
            words = zip(re.finditer(r"\S+", text), mask.split(), strict=True)
            spans = tuple(word.span() for word, marked in words if marked == "1")
            passages.append(
                IdiomPassage(text=text, idiom=idiom, spans=spans, figurative=label == "figurative")
            )
    return passages


@parsing(_TYPE_BASED)
def _load_unseen(split: str) -> list[IdiomPassage]:
    names = {r["idiom_token"]: r["idiom"] for r in read_table(f"{_TYPE_BASED}/idiom_tokens.csv")}
    plain_rows = read_table(f"{_TYPE_BASED}/{split}_sentence.csv")
    marked_rows = read_table(f"{_TYPE_BASED}/{split}_marked.csv")
    passages = []
    for plain, marked in zip(plain_rows, marked_rows, strict=True):
        text, replaced = plain["sentence_0"].rstrip(), marked["sentence_0"].rstrip()
        # The marked row has a token such as IDbreaktheiceID where the plain row has the phrase.
        [token] = [m for m in re.finditer(r"ID\S+?ID", replaced) if m[0] in names]
        span = (token.start(), len(text) - len(replaced) + token.end())
        passages.append(
            IdiomPassage(
                text=text, idiom=names[token[0]], spans=(span,), figurative=plain["label"] == "0"
            )
        )
    return passages
