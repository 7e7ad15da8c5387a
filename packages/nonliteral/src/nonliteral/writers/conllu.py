"""CoNLL-U, with the labels in MISC. A sentence that came from CoNLL-U keeps all else as it was."""

import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from figcorpus.plaintext import lines_of
from figcorpus.readers.conllu import ID, MISC
from nonliteral.inputs import InputText
from nonliteral.records import IdiomUse, Sentence
from nonliteral.writers.cells import printable
from nonliteral.writers.jsonl import as_json, carried
from nonliteral.writers.rows import idioms_by_token

IDIOM_KEYS = ("IdiomName", "IdiomSpan", "IdiomFigurative", "IdiomScore", "IdiomGloss")
RECORD_COMMENT = "nonliteral"
_OWN_KEYS = frozenset({"Metaphor", "MetaphorScore", *IDIOM_KEYS})
_NEEDS_ESCAPE = re.compile(r"[%|=,_]")


class ConlluWriter:
    """Writes what ``docs/output.md`` describes."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._document: InputText | None = None
        self._count = 0
        self._missing_break = ""

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        block = document.note(number).conllu
        if not block and not sentence.tokens:  # The format has no empty sentence.
            return
        self._count += 1
        block = block or "".join(self._lines(document, number, sentence))
        self._document = document
        labels = _labels(sentence)
        text = "".join(_labelled(line, labels) for line in lines_of(block))
        if self._file.isatty():
            text = "\t".join(printable(field, lines=True) for field in text.split("\t"))
        self._file.write(self._missing_break + text)
        breaks = len(list(lines_of(block[len(block.rstrip()) :])))
        self._missing_break = "\n" * max(0, 2 - breaks)

    def close(self) -> None:
        self._file.flush()

    def _lines(self, document: InputText, number: int, sentence: Sentence) -> Iterator[str]:
        tokens = sentence.tokens
        forms = [printable(token.text) for token in tokens]
        followers = [token.start for token in tokens[1:]] + [None]
        joined = [token.end == start for token, start in zip(tokens, followers, strict=True)]
        text = "".join(form + " " * (not join) for form, join in zip(forms, joined, strict=True))
        record = {"source": document.source, "doc": document.doc, "sentence": number}
        if document is not self._document:
            yield f"# newdoc id = {printable(document.doc)}\n"
        yield f"# sent_id = {self._count}\n"
        yield f"# text = {text.rstrip()}\n"
        yield f"# {RECORD_COMMENT} = {as_json(record | carried(document, number))}\n"
        for index, (token, form, join) in enumerate(zip(tokens, forms, joined, strict=True), 1):
            lemma = printable(token.lemma).strip() or "_"
            misc = "SpaceAfter=No|" * join + f"TokenRange={token.start}:{token.end}"
            yield "\t".join([str(index), form, lemma, token.pos or "_", *"_____", misc]) + "\n"
        yield "\n"


def _labels(sentence: Sentence) -> Iterator[list[str]]:
    """Yield each word's attributes."""
    covering = list(idioms_by_token(sentence))
    spans: dict[IdiomUse, tuple[int, int]] = {}
    for index, uses in enumerate(covering, start=1):
        for use in uses:
            spans[use] = (spans.get(use, (index, index))[0], index)
    for token, uses in zip(sentence.tokens, covering, strict=True):
        values = [_idiom_values(use, spans[use]) for use in uses]
        yield [
            f"Metaphor={_yes_or_no(token.metaphor)}",
            f"MetaphorScore={token.score:g}",
            *(
                f"{key}={','.join(each)}"
                for key, each in zip(IDIOM_KEYS, zip(*values, strict=True), strict=False)
                if any(each)
            ),
        ]


def _idiom_values(use: IdiomUse, span: tuple[int, int]) -> Sequence[str]:
    return (
        _escaped(use.idiom),
        f"{span[0]}-{span[1]}",
        _yes_or_no(use.figurative),
        f"{use.score:g}",
        _escaped(use.gloss),
    )


def _labelled(line: str, labels: Iterator[list[str]]) -> str:
    content = line.rstrip("\r\n")
    fields = content.split("\t")
    if not fields[ID].isdigit():
        return line
    kept = [each for each in fields[MISC].split("|") if each.partition("=")[0] not in _OWN_KEYS]
    fields[MISC] = "|".join([*([] if kept in (["_"], [""]) else kept), *next(labels)])
    return "\t".join(fields) + line[len(content) :]


def _yes_or_no(label: bool) -> str:
    return "Yes" if label else "No"


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda mark: f"%{ord(mark[0]):02X}", printable(text)).replace(" ", "_")
