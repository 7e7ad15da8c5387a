"""The view for reading: a sentence a paragraph, with its idioms explained beneath."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from figcorpus.spelling import is_wordlike
from nonliteral.controls import visible
from nonliteral.inputs import InputText
from nonliteral.records import IdiomUse, Sentence

_METAPHOR, _FIGURATIVE, _LITERAL = "bold magenta", "cyan", "green"
_ESCAPED = str.maketrans({mark: "\\" + mark for mark in "*[]"})
_WIDEST = 100
_INDENT = 4


class TerminalWriter:
    """Marks *metaphors* and [idioms]. Colour takes the asterisks' place where there is any."""

    def __init__(self, file: TextIO, *, headings: bool) -> None:
        self._file = file
        self._console = Console(file=file, highlight=False, markup=False, emoji=False)
        self._coloured = self._console.color_system is not None and not self._console.no_color
        self._headings = headings
        self._counts: Counter[str] = Counter()
        self._document: InputText | None = None

    def write(self, document: InputText, number: int, sentence: Sentence) -> None:
        if document is not self._document:
            self._begin(document)
        self._print(self._marked(sentence))
        for use in sentence.idioms:
            self._print(_explained(use), indent=_INDENT)
        self._counts.update(
            words=sum(is_wordlike(token.text) for token in sentence.tokens),
            metaphors=sum(token.metaphor and is_wordlike(token.text) for token in sentence.tokens),
            figurative=sum(use.figurative for use in sentence.idioms),
            literal=sum(not use.figurative for use in sentence.idioms),
        )

    def close(self) -> None:
        if self._document:
            self._print_summary()
        self._file.flush()

    def _begin(self, document: InputText) -> None:
        """A table's rows get their ids, and one summary between them."""
        is_row = document.doc != Path(document.source).name
        if not (is_row and self._document and self._document.source == document.source):
            if self._document:
                self._print_summary()
                self._print(Text())
            if self._headings:
                self._print(Text(f"== {visible(document.source)} ==", style="bold"))
        if is_row:
            self._print(Text(f"-- {visible(document.doc)} --", style="dim"))
        self._document = document

    def _marked(self, sentence: Sentence) -> Text:
        opening, closing = defaultdict(list), defaultdict(list)
        for use in sentence.idioms:
            opening[use.start].append(use)
            closing[use.end].append(use)
        line = Text()
        end = sentence.start
        for token in sentence.tokens:
            between = sentence.text[end - sentence.start : token.start - sentence.start]
            line.append(" " if any(map(str.isspace, between)) else "")
            for use in opening.get(token.start, ()):
                line.append("[", _colour(use))
            line.append(*self._word(visible(token.text), token.metaphor))
            for use in closing.get(token.end, ()):
                line.append("]", _colour(use))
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


def _colour(use: IdiomUse) -> str:
    return "bold " + (_FIGURATIVE if use.figurative else _LITERAL)


def _explained(use: IdiomUse) -> Text:
    line = Text(f"[{visible(use.idiom)}] ")
    line.stylize(_colour(use))
    if not use.figurative:
        return line.append("literal", _LITERAL)
    line.append("figurative", _FIGURATIVE)
    return line.append(f": {visible(use.gloss)}", "italic") if use.gloss else line
