"""The share of two Wiktionary idiom lists that the inventory holds, under any of its wordings.

python benchmarks/accuracy/lexicon_coverage.py
"""

import re

from figcorpus import read_text
from figcorpus.datasets.files import data_path
from idiom_fusion import builtin_idioms
from idiom_fusion.spotting.patterns import signature


def main() -> None:
    idioms = builtin_idioms()
    ours = {signature(form) for idiom in idioms for form in (idiom.name, *idiom.variants)}
    print(f"{len(idioms):,} idioms, {sum(len(idiom.variants) for idiom in idioms):,} variants\n")
    print("| Lexicon | Headwords | In the inventory |\n| --- | --- | --- |")
    for name, pattern in (
        ("enwiktionary_idioms.txt", r'(?m)^"(.+)"'),
        ("wiktionary_idioms_glossed.yml", r"(?m)^  lemma: (.+)"),
    ):
        headwords = set(re.findall(pattern, read_text(data_path(f"lexicons/{name}"))))
        held = sum(signature(headword) in ours for headword in headwords)
        print(f"| {name} | {len(headwords):,} | {held / len(headwords):.1%} |")


if __name__ == "__main__":
    main()
