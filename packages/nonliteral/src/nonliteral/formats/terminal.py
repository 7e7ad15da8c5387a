"""The view for reading: a sentence a paragraph, with its spans explained beneath."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from figcorpus.spelling import is_wordlike
from nonliteral.controls import visible
from nonliteral.formats.writing import WritingOptions
from nonliteral.records.layers import Sentence
from nonliteral.records.record import Tagged
from nonliteral.records.spans import described_spans

_METAPHOR, _FIGURATIVE, _LITERAL = "bold magenta", "cyan", "green"
_ESCAPED = str.maketrans({mark: "\\" + mark for mark in "*[]"})
_WIDEST = 100
_INDENT = 4


class Writer:
    """Marks *metaphors* and [idioms]. Colour takes the asterisks' place where there is any."""

    def __init__(self, file: TextIO, options: WritingOptions) -> None:
        self._file = file
        self._console = Console(file=file, highlight=False, markup=False, emoji=False)
        self._coloured = self._console.color_system is not None and not self._console.no_color
        self._headings = options.headings
        self._counts: Counter[str] = Counter()
        self._previous: Tagged | None = None

    def write(self, record: Tagged) -> None:
        if not record.continues(self._previous):
            self._begin(record)
        self._previous, sentence = record, record.sentence
        self._print(self._marked(sentence))
        for _, name, label, gloss in described_spans(sentence):
            self._print(_explained(name, label, gloss), indent=_INDENT)
        self._counts.update(
            words=sum(is_wordlike(token.text) for token in sentence.tokens),
            metaphors=sum(token.metaphor and is_wordlike(token.text) for token in sentence.tokens),
            figurative=sum(use.figurative for use in sentence.idioms),
            literal=sum(not use.figurative for use in sentence.idioms),
        )

    def close(self) -> None:
        if self._previous:
            self._print_summary()
        self._file.flush()

    def _begin(self, record: Tagged) -> None:
        """Begin a document. A table's rows are headed by their ids, and share one summary."""
        is_row = record.doc != Path(record.source).name
        if not (is_row and self._previous and self._previous.source == record.source):
            if self._previous:
                self._print_summary()
                self._print(Text())
            if self._headings:
                self._print(Text(f"== {visible(record.source)} ==", style="bold"))
        if is_row:
            self._print(Text(f"-- {visible(record.doc)} --", style="dim"))

    def _marked(self, sentence: Sentence) -> Text:
        opening, closing = defaultdict(list), defaultdict(list)
        for span, _, label, _ in described_spans(sentence):
            opening[span.start].append(label)
            closing[span.end].append(label)
        line = Text()
        end = sentence.start
        for token in sentence.tokens:
            between = sentence.text[end - sentence.start : token.start - sentence.start]
            line.append(" " if any(map(str.isspace, between)) else "")
            for label in opening.get(token.start, ()):
                line.append("[", f"bold {_colour(label)}")
            line.append(*self._word(visible(token.text), token.metaphor))
            for label in closing.get(token.end, ()):
                line.append("]", f"bold {_colour(label)}")
            end = token.end
        return line

    def _word(self, text: str, metaphor: bool) -> tuple[str, str | None]:
        if metaphor:
            return (text, _METAPHOR) if self._coloured else (f"*{text}*", None)
        # The writer's own asterisks and brackets must not read as marks.
        return (text if self._coloured else text.translate(_ESCAPED)), None

    def _print_summary(self) -> None:
        counts, self._counts = self._counts, Counter()
        words, metaphors = counts["words"], counts["metaphors"]
        line = Text(f"{words:,} word{'s' * (words != 1)}: {metaphors:,} ")
        line.append(*self._word("metaphorical", metaphor=True))
        line.append(f" ({metaphors / words:.1%}). " if words else ". ")
        line.append(f"[Idioms]: {counts['figurative']:,} ").append("figurative", _FIGURATIVE)
        line.append(f", {counts['literal']:,} ").append("literal", _LITERAL).append(".")
        self._print(Text())
        self._print(line)

    def _print(self, line: Text, *, indent: int = 0) -> None:
        if self._console.is_terminal:
            padded = Padding(line, (0, 0, 0, indent), expand=False) if indent else line
            self._console.print(padded, width=min(self._console.width, _WIDEST))
        else:  # Unwrapped, so that a search finds a whole sentence.
            self._file.write(" " * indent + line.plain + "\n")


def _colour(label: str) -> str:
    return _LITERAL if label == "literal" else _FIGURATIVE


def _explained(name: str, label: str, gloss: str) -> Text:
    line = Text.assemble((f"[{visible(name)}] ", f"bold {_colour(label)}"), (label, _colour(label)))
    return line.append(f": {visible(gloss)}", "italic") if gloss else line
